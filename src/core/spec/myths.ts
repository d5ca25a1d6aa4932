/** Names that people write and Claude Code does not know, each with the real name where one does the job. */

export const EVENT_MYTHS: Readonly<Record<string, string | null>> = {
  BeforeToolUse: 'PreToolUse',
  BeforeTool: 'PreToolUse',
  PreTool: 'PreToolUse',
  PreToolCall: 'PreToolUse',
  AfterToolUse: 'PostToolUse',
  AfterTool: 'PostToolUse',
  PostTool: 'PostToolUse',
  PostToolCall: 'PostToolUse',
  PostToolUseError: 'PostToolUseFailure',
  PromptSubmit: 'UserPromptSubmit',
  UserPromptSubmitted: 'UserPromptSubmit',
  UserPrompt: 'UserPromptSubmit',
  OnSessionStart: 'SessionStart',
  SessionStop: 'SessionEnd',
  ...Object.fromEntries(
    'PreCommit PostCommit PrePush PreEdit PostEdit PreWrite PostWrite PreBash PostBash OnError OnSave Start'
      .split(' ')
      .map(name => [name, null]),
  ),
};

export const TOOL_MYTHS: Readonly<Record<string, string>> = {
  Shell: 'Bash',
  Terminal: 'Bash',
  Git: 'Bash',
  Update: 'Edit',
  EditFile: 'Edit',
  FileEdit: 'Edit',
  Create: 'Write',
  CreateFile: 'Write',
  WriteFile: 'Write',
  FileWrite: 'Write',
  ReadFile: 'Read',
  FileRead: 'Read',
  Fetch: 'WebFetch',
  Search: 'Grep',
  Subagent: 'Agent',
};

/** Tools that Claude Code once had, and for whose names it keeps no alias. */
export const RETIRED_TOOLS: readonly string[] = [
  'MultiEdit',
  'LS',
  'NotebookRead',
  'TodoRead',
  'SlashCommand',
  'BashOutput',
  'TaskOutput',
];

/** What people want of a field that does not exist. */
export type Wish = 'filter' | 'timeout' | 'background' | 'block' | 'folder' | 'variables' | 'order';

const wishing = (wish: Wish, names: string) => Object.fromEntries(names.split(' ').map(name => [name, wish]));

/** Fields of a handler or a group. */
export const FIELD_MYTHS: Readonly<Record<string, Wish>> = {
  ...wishing('filter', 'when condition conditions filter pattern patterns tool tools match paths'),
  ...wishing('timeout', 'timeout_ms timeoutMs timeoutSec'),
  ...wishing('background', 'background run_in_background'),
  ...wishing('block', 'blocking continueOnError onError'),
  cwd: 'folder',
  env: 'variables',
  priority: 'order',
};

export function mythAbout<T>(myths: Readonly<Record<string, T>>, name: string): T | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/[_-]/g, '');
  return Object.entries(myths).find(([myth]) => bare(myth) === bare(name))?.[1];
}

/** Payload fields that scripts ask for in vain, each with the real one. */
export const PAYLOAD_MYTHS: Readonly<Record<string, string>> = {
  tool: 'tool_name',
  input: 'tool_input',
  parameters: 'tool_input',
  params: 'tool_input',
  arguments: 'tool_input',
  tool_args: 'tool_input',
  tool_result: 'tool_response',
  tool_output: 'tool_response',
  user_prompt: 'prompt',
  user_message: 'prompt',
  event: 'hook_event_name',
  event_type: 'hook_event_name',
  hook_type: 'hook_event_name',
  agent_name: 'agent_type',
  path: 'file_path',
  file: 'file_path',
  filename: 'file_path',
  cmd: 'command',
  new_str: 'new_string',
  old_str: 'old_string',
};
