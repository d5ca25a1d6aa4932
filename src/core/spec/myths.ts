/** Names that people write and Claude Code does not know, each with the real name where one does the job. */
import { sameFor } from './shape';

export const EVENT_MYTHS: Readonly<Record<string, string | null>> = {
  ...sameFor('BeforeToolUse BeforeTool PreTool PreToolCall', 'PreToolUse'),
  ...sameFor('AfterToolUse AfterTool PostTool PostToolCall', 'PostToolUse'),
  PostToolUseError: 'PostToolUseFailure',
  ...sameFor('PromptSubmit UserPromptSubmitted UserPrompt', 'UserPromptSubmit'),
  OnSessionStart: 'SessionStart',
  SessionStop: 'SessionEnd',
  ...sameFor('PreCommit PostCommit PrePush PreEdit PostEdit PreWrite PostWrite PreBash PostBash', null),
  ...sameFor('OnError OnSave Start', null),
};

export const TOOL_MYTHS: Readonly<Record<string, string>> = {
  ...sameFor('Shell Terminal Git', 'Bash'),
  ...sameFor('Update EditFile FileEdit', 'Edit'),
  ...sameFor('Create CreateFile WriteFile FileWrite', 'Write'),
  ...sameFor('ReadFile FileRead', 'Read'),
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

/** Fields of a handler or a group. */
export const FIELD_MYTHS: Readonly<Record<string, Wish>> = {
  ...sameFor<Wish>('when condition conditions filter pattern patterns tool tools match paths', 'filter'),
  ...sameFor<Wish>('timeout_ms timeoutMs timeoutSec', 'timeout'),
  ...sameFor<Wish>('background run_in_background', 'background'),
  ...sameFor<Wish>('blocking continueOnError onError', 'block'),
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
  ...sameFor('input parameters params arguments tool_args', 'tool_input'),
  ...sameFor('tool_result tool_output', 'tool_response'),
  ...sameFor('user_prompt user_message', 'prompt'),
  ...sameFor('event event_type hook_type', 'hook_event_name'),
  agent_name: 'agent_type',
  ...sameFor('path file filename', 'file_path'),
  cmd: 'command',
  new_str: 'new_string',
  old_str: 'old_string',
};
