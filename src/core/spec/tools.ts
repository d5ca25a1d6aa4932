/** Old tool names that Claude Code still accepts, with the name that each stands for. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
  ListPeers: 'ListAgents',
  ListMcpResources: 'ListMcpResourcesTool',
  ReadMcpResource: 'ReadMcpResourceTool',
};

/** The tools that people write hooks for, most wanted first. */
export const COMMON_TOOLS: readonly string[] = [
  ...['Bash', 'Edit', 'Write', 'Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'Agent', 'Skill', 'NotebookEdit'],
  ...['PowerShell', 'AskUserQuestion', 'ExitPlanMode'],
];

/** Built-in tools. Claude Code has more than it publishes, so a name that is missing here may still be real. */
export const TOOLS: readonly string[] = [
  ...COMMON_TOOLS,
  ...['Artifact', 'ClaudeDesign', 'CronCreate', 'CronDelete', 'CronList', 'EnterPlanMode', 'EnterWorktree'],
  ...['ExitWorktree', 'ListAgents', 'ListMcpResourcesTool', 'LSP', 'Monitor', 'OfferChromeSetup', 'Projects'],
  ...['propose_skills', 'PushNotification', 'ReadMcpResourceDirTool', 'ReadMcpResourceTool', 'ReadNotifications'],
  ...['RemoteTrigger', 'ReportFindings', 'ScheduleWakeup', 'SendFeedback', 'SendMessage', 'SendUserFile'],
  ...['SendUserMessage', 'SetGoal', 'ShareOnboardingGuide', 'ShowOnboardingRolePicker', 'SubagentHandback'],
  ...['TaskCreate', 'TaskGet', 'TaskList', 'TaskStop', 'TaskUpdate', 'TodoWrite', 'ToolSearch', 'WaitForMcpServers'],
  'Workflow',
];
