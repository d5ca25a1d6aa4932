import { flag, object, oneOf, text, texts, type Fields, type JsonObject, type Shape } from './shape';

export const HANDLER_TYPES = ['command', 'http', 'mcp_tool', 'prompt', 'agent'] as const;
export type HandlerType = (typeof HANDLER_TYPES)[number];

export interface HandlerSpec {
  label: string;
  summary: string;
  /** Every field but `type`. */
  fields: Fields;
  required: string[];
  /** Handlers that agree in these fields are one handler to Claude Code, and run once. */
  identity: string[];
  /** In seconds, unless the event sets its own. */
  timeout: number;
}

const timeout: Shape = { type: 'number', exclusiveMinimum: 0, description: 'Seconds until the hook is cancelled.' };

/** Older versions run the hook, and ignore the field. */
export const ON_FAILURE_SINCE = '2.1.295';
export const ON_FAILURE_NEEDS = `Claude Code before ${ON_FAILURE_SINCE} ignores "onFailure", and lets the action through.`;
const FAILURE = `Whether a hook that crashes, times out or prints invalid JSON lets the action through or blocks it. ${ON_FAILURE_NEEDS}`;
const onFailure = oneOf(['continue', 'block'], FAILURE);
const model = text('The model that decides. Without it, a small fast one does.');

const everyHandler: Fields = {
  if: text('One permission rule, such as Bash(git *). The hook runs only for tool calls that match it.'),
  timeout,
  statusMessage: text('What the spinner says while the hook runs.'),
  once: flag('Remove the hook after its first successful run. Works in skills only.'),
};

/** The options that say how a handler runs. They do nothing on the group around it. */
export const HANDLER_OPTIONS: readonly string[] = [...Object.keys(everyHandler), 'async', 'asyncRewake', 'onFailure'];

export const HANDLERS: Record<HandlerType, HandlerSpec> = {
  command: {
    label: 'Command',
    summary: 'Runs a program, with the payload on stdin.',
    fields: {
      command: text('A shell command line. With "args", the name or path of one program.'),
      args: texts('Arguments for the program. With this list, even an empty one, no shell is involved.'),
      ...everyHandler,
      onFailure,
      async: flag('Run in the background. Such a hook cannot block, and no timeout ends it.'),
      asyncRewake: flag('Run in the background, and wake Claude if the hook exits 2.'),
      shell: oneOf(['bash', 'powershell'], '"bash" means Git Bash on Windows and /bin/sh elsewhere.'),
    },
    required: ['command'],
    identity: ['command', 'args', 'shell', 'if'],
    timeout: 600,
  },
  http: {
    label: 'HTTP request',
    summary: 'POSTs the payload to a URL.',
    fields: {
      url: text('Where the payload is POSTed.'),
      headers: { ...object('Extra request headers. Values may use $NAME.'), additionalProperties: text() },
      allowedEnvVars: texts('The variables that headers may use. Any other becomes empty.'),
      ...everyHandler,
      onFailure,
    },
    required: ['url'],
    identity: ['url', 'if'],
    timeout: 600,
  },
  mcp_tool: {
    label: 'MCP tool',
    summary: 'Calls a tool on a connected MCP server.',
    fields: {
      server: text('The name of the MCP server.'),
      tool: text('The tool to call on it.'),
      input: object('The arguments. Strings may take payload values, as in ${tool_input.file_path}.'),
      ...everyHandler,
      onFailure,
    },
    required: ['server', 'tool'],
    identity: ['server', 'tool', 'input', 'if'],
    timeout: 600,
  },
  prompt: {
    label: 'Prompt',
    summary: 'Asks a model one yes-or-no question.',
    fields: {
      prompt: text('The question. $ARGUMENTS stands for the payload.'),
      model,
      ...everyHandler,
      continueOnBlock: flag('After a "no", hand the reason to Claude and go on, instead of ending the turn.'),
    },
    required: ['prompt'],
    identity: ['prompt', 'if'],
    timeout: 30,
  },
  agent: {
    label: 'Agent',
    summary: 'Has a subagent look through the project before it answers yes or no.',
    fields: { prompt: text('What to verify. $ARGUMENTS stands for the payload.'), model, ...everyHandler },
    required: ['prompt'],
    identity: ['prompt', 'if'],
    timeout: 60,
  },
};

interface HandlerBase {
  if?: string;
  timeout?: number;
  statusMessage?: string;
  once?: boolean;
}

export interface CommandHandler extends HandlerBase {
  type: 'command';
  command: string;
  args?: string[];
  shell?: 'bash' | 'powershell';
  onFailure?: 'continue' | 'block';
  async?: boolean;
  asyncRewake?: boolean;
}

export interface HttpHandler extends HandlerBase {
  type: 'http';
  url: string;
  headers?: Record<string, string>;
  allowedEnvVars?: string[];
  onFailure?: 'continue' | 'block';
}

export interface McpToolHandler extends HandlerBase {
  type: 'mcp_tool';
  server: string;
  tool: string;
  input?: JsonObject;
  /** Claude Code accepts any value here, and reads all but "continue" as "block". */
  onFailure?: unknown;
}

export interface ModelHandler extends HandlerBase {
  type: 'prompt' | 'agent';
  prompt: string;
  model?: string;
  continueOnBlock?: boolean;
}

export type Handler = CommandHandler | HttpHandler | McpToolHandler | ModelHandler;

export function isHandlerType(value: unknown): value is HandlerType {
  return HANDLER_TYPES.includes(value as HandlerType);
}

export const isAsync = (handler: Handler): boolean =>
  handler.type === 'command' && !!(handler.async || handler.asyncRewake);
