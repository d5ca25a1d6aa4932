import { transcript } from '../claude-code.mjs';
import { debugLog, inBackground, logging, until } from './background.mjs';
import { bash, delegate, NOTHING_ALLOWED, request, toolResults } from './steps.mjs';

const CREATE_TASK = { tool: 'TaskCreate', input: { subject: 'Ship', description: 'Ship it' } };
const COMPLETE_TASK = { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } };
const API_ERRORS = {
  rate_limit: { status: 429, type: 'rate_limit_error' },
  authentication_failed: { status: 401, type: 'authentication_error' },
  server_error: { status: 500, type: 'api_error' },
};

// The case's own PermissionRequest hook interrupts the turn.
const REFUSED = { steps: [bash('touch made')], args: NOTHING_ALLOWED };
const STOPPED = {
  steps: [bash('tail -f /dev/null')],
  host: ({ message }, send) => message?.content?.[0]?.type === 'tool_use' && send(request({ subtype: 'interrupt' })),
};

export const CONVERSATION_SCENES = {
  UserPromptSubmit: input => ({
    prompts: [input.prompt ?? 'go'],
    judge: ({ turns }) => ({ blocked: turns.length === 0 }),
  }),
  UserPromptExpansion: input => ({ prompts: [input.prompt], judge: ({ turns }) => ({ blocked: turns.length === 0 }) }),
  Stop: () => ({ judge: ({ turns }) => ({ blocked: turns.length > 1 }) }),
  StopFailure: (input, place) => inBackground(place, 'StopFailure', failingOnce(API_ERRORS[input.error])),
  Interrupt: ({ source }, place) => inBackground(place, 'Interrupt', source === 'user' ? STOPPED : REFUSED),
  MessageDisplay: ({ delta }) => ({
    prompts: ['go', 'go'],
    steps: [{ text: delta }],
    judge({ messages }) {
      const shown = messages.find(message => message.type === 'assistant').message.content[0].text;
      return { outputs: shown === delta ? {} : { displayContent: shown } };
    },
  }),
  // Teammates are started only in an interactive session.
  TeammateIdle: ({ teammate_name }, place) => ({
    ...logging(place, { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } }),
    terminal: true,
    steps: [{ tool: 'Agent', input: { ...delegate('general-purpose').input, name: teammate_name } }],
    person: () => until('an idle teammate', () => debugLog(place).includes('finished prompt, waiting for next')),
    judge: ({ subagentTurns }) => ({ blocked: subagentTurns.length > 1 }),
  }),
  SubagentStart: input => ({
    steps: [delegate(input.agent_type)],
    judge: ({ subagentTurns }) => ({ blocked: subagentTurns.length === 0 }),
  }),
  SubagentStop: input => ({
    steps: [delegate(input.agent_type)],
    judge: ({ subagentTurns }) => ({ blocked: subagentTurns.length > 1 }),
  }),
  TaskCreated: () => taskScene([CREATE_TASK], result => !result?.task),
  TaskCompleted: () => taskScene([CREATE_TASK, COMPLETE_TASK], result => !result?.success),
};

function failingOnce({ status, type }) {
  const failures = [{ status, json: { type: 'error', error: { type, message: 'Scripted failure' } } }];
  return { env: { CLAUDE_CODE_MAX_RETRIES: '0' }, intercept: () => failures.shift() };
}

function taskScene(steps, refused) {
  return {
    steps,
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
    judge: ({ turns }, place) => ({
      blocked: refused(toolResults(transcript(place)).at(-1).toolUseResult),
      halted: turns.length <= steps.length,
    }),
  };
}
