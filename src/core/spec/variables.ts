import { CLAUDE_CODE_VERSION } from './events';

/** The variables that hold a path and that Claude Code sets for a command. */
export const PATH_VARIABLES: Readonly<Record<string, string>> = {
  CLAUDE_PROJECT_DIR: 'The folder in which Claude Code was started. It stays the same after a cd.',
  CLAUDE_PLUGIN_ROOT: 'The folder of this plugin or skill.',
  CLAUDE_PLUGIN_DATA: 'A folder for this plugin that survives its updates.',
};

/** What every command gets from a session in a terminal. A dry run has no session's socket, token or notes to add. */
export const SESSION_VARIABLES: Readonly<Record<string, string>> = {
  CLAUDECODE: '1',
  CLAUDE_CODE_CHILD_SESSION: '1',
  CLAUDE_CODE_ENTRYPOINT: 'cli',
  CLAUDE_CODE_SESSION_ATTENDED: '1',
  AI_AGENT: `claude-code_${CLAUDE_CODE_VERSION.replaceAll('.', '-')}_harness`,
  // No process has this id, so a hook that signals Claude Code ends nothing.
  CLAUDE_PID: '4194305',
  COREPACK_ENABLE_AUTO_PIN: '0',
  NoDefaultCurrentDirectoryInExePath: '1',
};

/** Each of these keeps all but managed hooks from running. `claude --bare` sets the second. */
export const SILENCING_MODES: Record<string, string> = {
  CLAUDE_CODE_SAFE_MODE: 'safe mode',
  CLAUDE_CODE_SIMPLE: 'bare mode',
};

/** How Claude Code reads a variable that is a switch. */
export const isSwitchedOn = (value = ''): boolean => /^(1|true|yes|on)$/i.test(value.trim());

/** Claude Code keeps these of its own variables from hooks. */
export const WITHHELD_VARIABLES = /^OTEL_/;

/** Claude Code sets these for some hooks and not for others. */
export const PER_HOOK_VARIABLES = /^CLAUDE_(PLUGIN_|(ENV_FILE|PROJECT_DIR|EFFORT)$)/;

/** Variables that people expect and Claude Code never sets, each with the payload field that holds the value. */
const IN_THE_PAYLOAD: [RegExp, string][] = [
  [/^(CLAUDE_)?TOOL_NAME$/, 'tool_name'],
  [
    /^CLAUDE_(TOOL_)?(INPUT_|ARG_)?(FILE|FILES|FILE_?PATHS?|EDITED_FILES?)$|^TOOL_INPUT_(FILE_)?PATH$/i,
    'tool_input.file_path',
  ],
  [/^CLAUDE_(TOOL_|BASH_)?(INPUT_)?COMMAND$|^TOOL_INPUT_COMMAND$/i, 'tool_input.command'],
  [/^(CLAUDE_)?TOOL_(INPUT|ARGS|PARAMS)(_\w+)?$|^CLAUDE_HOOK_INPUT$/, 'tool_input'],
  [/^(CLAUDE_)?TOOL_(OUTPUT|RESULT|RESPONSE)$/, 'tool_response'],
  [/^CLAUDE_(USER_)?PROMPT$|^USER_PROMPT$/, 'prompt'],
  [/^CLAUDE_NOTIFICATION(_MESSAGE)?$/, 'message'],
  [/^CLAUDE_SESSION_ID$/, 'session_id'],
  [/^CLAUDE_TRANSCRIPT_PATH$/, 'transcript_path'],
  [/^CLAUDE_(HOOK_EVENT(_NAME)?|EVENT_TYPE)$/, 'hook_event_name'],
];

const MISNAMED: [RegExp, string][] = [
  [/^CLAUDE_(PROJECT(_ROOT|_PATH|_DIRECTORY)?|WORKSPACE(_DIR|_ROOT)?|WORKING_DIR)$/, 'CLAUDE_PROJECT_DIR'],
  [/^CLAUDE_(PLUGIN_(DIR|PATH)|SKILL_DIR)$|^PLUGIN_ROOT$/, 'CLAUDE_PLUGIN_ROOT'],
];

export function variableMyth(name: string): { field?: string; variable?: string } | undefined {
  if (name in PATH_VARIABLES || !/^(CLAUDE|TOOL|USER|PLUGIN)_/i.test(name)) return undefined;
  const [field, variable] = [IN_THE_PAYLOAD, MISNAMED].map(table => table.find(([myth]) => myth.test(name))?.[1]);
  return field || variable ? { field, variable } : undefined;
}
