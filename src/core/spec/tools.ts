import { flag, number, own, sameFor, text, texts, type Fields } from './shape';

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
const COMMON_TOOLS: readonly string[] = [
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

export interface ToolInput {
  fields: Fields;
  /** A call without these is refused. The first is the one that says most about the call. */
  required: string[];
}

const shell: ToolInput = {
  fields: {
    command: text(),
    description: text(),
    timeout: number(),
    run_in_background: flag(),
    dangerouslyDisableSandbox: flag(),
  },
  required: ['command'],
};

/** The `tool_input` of the common tools. Tools gain fields often, so these are not all. */
export const TOOL_INPUTS: Readonly<Record<string, ToolInput>> = {
  Bash: shell,
  PowerShell: shell,
  Edit: {
    fields: { file_path: text(), old_string: text(), new_string: text(), replace_all: flag() },
    required: ['file_path', 'old_string', 'new_string'],
  },
  Write: { fields: { file_path: text(), content: text() }, required: ['file_path', 'content'] },
  Read: { fields: { file_path: text(), offset: number(), limit: number(), pages: text() }, required: ['file_path'] },
  Glob: { fields: { pattern: text(), path: text() }, required: ['pattern'] },
  Grep: { fields: { pattern: text(), path: text(), glob: text(), output_mode: text() }, required: ['pattern'] },
  WebFetch: { fields: { url: text(), prompt: text() }, required: ['url', 'prompt'] },
  WebSearch: { fields: { query: text(), allowed_domains: texts(), blocked_domains: texts() }, required: ['query'] },
  Agent: {
    fields: { description: text(), prompt: text(), subagent_type: text(), model: text(), run_in_background: flag() },
    required: ['description', 'prompt'],
  },
  Skill: { fields: { skill: text(), args: text() }, required: ['skill'] },
  NotebookEdit: {
    fields: { notebook_path: text(), new_source: text(), cell_id: text() },
    required: ['notebook_path', 'new_source'],
  },
};

export interface PatternTarget {
  /** The field of `tool_input` that the pattern is compared with. */
  field: string;
  syntax: 'shell' | 'powershell' | 'path' | 'text';
}

/** With any other tool, a pattern never matches, not even one that permissions accept, such as `Agent(Explore)`. */
const PATTERN_TARGETS: Readonly<Record<string, PatternTarget>> = {
  ...sameFor<PatternTarget>('Bash Monitor', { field: 'command', syntax: 'shell' }),
  PowerShell: { field: 'command', syntax: 'powershell' },
  ...sameFor<PatternTarget>('Read Edit Write', { field: 'file_path', syntax: 'path' }),
  NotebookEdit: { field: 'notebook_path', syntax: 'path' },
  ...sameFor<PatternTarget>('Glob Grep', { field: 'pattern', syntax: 'text' }),
};

/** What a rule's pattern is compared with, or undefined when `if` takes no pattern for this tool. */
export const patternTargetOf = (tool: string): PatternTarget | undefined => own(PATTERN_TARGETS, tool);

/** Whether the tool runs a command line in the foreground. */
export const isShellTool = (tool: string): boolean => TOOL_INPUTS[tool] === shell;

/** Whether the tool works on one file, named by its path. */
export const isFileTool = (tool: string): boolean => patternTargetOf(tool)?.syntax === 'path';

/** In permissions, a rule for Edit covers both. In `if`, it does not. */
export const EDITING_TOOLS: readonly string[] = ['Edit', 'Write'];

/** Claude Code makes the `file_path` of these absolute before any hook sees it. */
export const ABSOLUTE_PATH_TOOLS: readonly string[] = ['Read', ...EDITING_TOOLS];
