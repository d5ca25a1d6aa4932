import { additionalContext, matchedOn, OBSERVES, quick, sent, WITHOUT_MODELS, type EventSpec } from '../event-spec';
import { HANDLER_TYPES } from '../handlers';
import { flag, list, number, oneOf, text } from '../shape';

const suppressOriginalPrompt = flag('Leave the prompt out of the message about a block.');
const command = matchedOn('command_name', 'command name', ['deploy'], { open: true });
const interrupt = matchedOn('source', 'source of the interrupt', ['user', 'session', 'system']);
const agent = matchedOn('agent_type', 'agent type', ['general-purpose', 'Explore', 'Plan'], { open: true });
export const SAMPLE_AGENT_ID = 'a5bc43b3cf9f14795';
const agent_id = sent(text('Identifies the subagent.'), SAMPLE_AGENT_ID);

const notification = matchedOn(
  'notification_type',
  'notification type',
  [
    ...['permission_prompt', 'idle_prompt', 'auth_success', 'elicitation_dialog', 'elicitation_url_dialog'],
    ...['elicitation_complete', 'elicitation_response', 'agent_needs_input', 'agent_completed'],
  ],
  { open: true },
);

const apiError = matchedOn(
  'error',
  'kind of API error',
  [
    ...['rate_limit', 'overloaded', 'authentication_failed', 'oauth_org_not_allowed', 'account_on_hold'],
    ...['verification_required', 'billing_error', 'invalid_request', 'model_not_found', 'server_error'],
    ...['max_output_tokens', 'cloud_credential_error', 'unknown'],
  ],
  { narrow: true },
);

const stopping = {
  stop_hook_active: quick(flag('True when a hook has already sent Claude back to work in this turn.'), false),
  last_assistant_message: quick(text("Claude's last words."), 'I have finished the change.'),
  background_tasks: sent(list('Work that is still running.'), []),
  session_crons: sent(list('Wake-ups that are scheduled.'), []),
};

const stopEvent = {
  context: 'turn',
  variants: { 'First pass': { stop_hook_active: false }, 'Second pass': { stop_hook_active: true } },
  outputs: { additionalContext: text('Text for Claude to read. It keeps Claude working, as a block does.') },
  exit2: 'claude',
  decision: true,
  ignoresOnFailure: true,
  loops: true,
  handlerTypes: HANDLER_TYPES,
} as const;

const task = {
  task_id: sent(text('Identifies the task.'), '1'),
  task_subject: quick(text("The task's title."), 'Add a discount field to the cart'),
  task_description: sent(text('What the task asks for.'), 'Store the code and show the reduced total.'),
  teammate_name: text('The teammate that acts, in an agent team.'),
  team_name: text('The name of the team.'),
};

export const CONVERSATION_EVENTS: EventSpec[] = [
  {
    name: 'UserPromptSubmit',
    summary: 'When you send a prompt, before Claude reads it',
    context: 'mode',
    payload: {
      prompt: quick(text('What was typed.'), 'Add a discount field to the cart'),
      source: text('Who wrote the prompt.'),
      session_title: text("The session's title."),
      attachments: list('Images and documents sent with it.'),
    },
    variants: {
      'Ordinary prompt': {},
      'Prompt with a password': { prompt: 'Log in to the database with password=hunter2' },
    },
    outputs: { additionalContext, sessionTitle: text('Renames the session.'), suppressOriginalPrompt },
    guard: { blocked: 'the prompt would not reach Claude', allowed: 'the prompt would reach Claude', endsTurn: true },
    exit2: 'user',
    decision: true,
    stdout: 'context',
    handlerTypes: HANDLER_TYPES,
    timeout: 30,
  },
  {
    name: 'UserPromptExpansion',
    summary: 'When a slash command that you typed becomes a prompt',
    matcher: { ...command.matcher, values: [] },
    context: 'mode',
    payload: {
      expansion_type: sent(oneOf(['slash_command', 'mcp_prompt'], 'The kind of command.'), 'slash_command'),
      ...command.fields,
      command_args: quick(text('What followed the name.'), 'staging'),
      command_source: sent(text('Where the command is defined.'), 'projectSettings'),
      prompt: sent(text('The line as typed.'), '/deploy staging'),
    },
    outputs: { additionalContext, suppressOriginalPrompt },
    guard: { blocked: 'the command would not reach Claude', allowed: 'the command would reach Claude', endsTurn: true },
    exit2: 'user',
    decision: true,
    stdout: 'context',
    handlerTypes: HANDLER_TYPES,
  },
  {
    name: 'MessageDisplay',
    summary: "While Claude's text is put on screen",
    ...OBSERVES,
    payload: {
      turn_id: sent(text('Identifies the turn.'), '3f0c2a9e-5b1d-4c7a-9e42-0d6b8a1f7c35'),
      message_id: sent(text('Identifies the message.'), '8a7d4e10-2c6f-4b93-a5d8-1e9f3c0b6d72'),
      index: sent(number('The number of this piece, from 0.'), 0),
      final: sent(flag('This is the last piece.'), true),
      delta: quick(text('The new lines.'), 'The tests **pass** now.'),
    },
    outputs: { displayContent: text('Shown in place of the new lines.') },
    timeout: 10,
  },
  {
    name: 'Notification',
    summary: 'When Claude Code wants your attention',
    ...OBSERVES,
    matcher: notification.matcher,
    payload: {
      message: quick(text('The text of the notification.'), 'Claude needs your permission to use Bash'),
      title: text('Its title.'),
      ...notification.fields,
    },
    outputs: { additionalContext: text('Accepted, but it does not reach Claude.') },
    discards: [...OBSERVES.discards, 'additionalContext'],
  },
  {
    name: 'Stop',
    summary: 'When Claude is about to finish its turn',
    ...stopEvent,
    payload: stopping,
    guard: { blocked: 'Claude would keep working', allowed: 'Claude would stop' },
  },
  {
    name: 'StopFailure',
    summary: 'When an API error ends the turn',
    ...OBSERVES,
    matcher: apiError.matcher,
    context: 'model',
    payload: {
      ...apiError.fields,
      error_details: text('More about the error.'),
      last_assistant_message: sent(text('The error as it was shown.'), 'API Error: too many requests'),
    },
  },
  {
    name: 'Interrupt',
    summary: 'When a turn is interrupted',
    ...OBSERVES,
    matcher: interrupt.matcher,
    context: 'turn',
    payload: {
      ...interrupt.fields,
      reason: quick(oneOf(['stop', 'permission_denied', 'rewind', 'other'], 'What ended the turn.'), 'stop'),
      via: oneOf(['terminal', 'client'], 'Where the interrupt came from.'),
    },
  },
  {
    name: 'SubagentStart',
    summary: 'When a subagent starts',
    matcher: agent.matcher,
    context: 'prompt',
    payload: { agent_id, ...agent.fields },
    outputs: { additionalContext: text('Text for the subagent to read.') },
    exit2: 'user',
    discards: ['continue'],
    handlerTypes: WITHOUT_MODELS,
  },
  {
    name: 'SubagentStop',
    summary: 'When a subagent is about to finish',
    ...stopEvent,
    matcher: agent.matcher,
    payload: {
      agent_id,
      ...agent.fields,
      agent_transcript_path: sent(text("The subagent's own transcript."), '<scratch>/transcript.jsonl'),
      ...stopping,
    },
    guard: { blocked: 'the subagent would keep working', allowed: 'the subagent would stop' },
  },
  {
    name: 'TeammateIdle',
    summary: 'When a teammate is about to go idle',
    context: 'mode',
    payload: {
      agent_id: sent(text('Identifies the teammate.'), 'areviewer-2cef11556489bd61'),
      agent_type: sent(text('The kind of agent.'), 'reviewer'),
      teammate_name: quick(text('The teammate.'), 'reviewer'),
      team_name: sent(task.team_name, 'session-5d1c'),
    },
    guard: { blocked: 'the teammate would keep working', allowed: 'the teammate would go idle', yieldsToHalt: true },
    exit2: 'claude',
    decision: true,
    ignoresOnFailure: true,
    promptEndsTurn: true,
    handlerTypes: HANDLER_TYPES,
  },
  {
    name: 'TaskCreated',
    summary: 'When Claude creates a task',
    context: 'prompt',
    payload: task,
    guard: { blocked: 'the task would not be created', allowed: 'the task would be created' },
    exit2: 'claude',
    decision: true,
    discards: ['continue'],
    handlerTypes: HANDLER_TYPES,
  },
  {
    name: 'TaskCompleted',
    summary: 'When a task is about to be marked done',
    context: 'prompt',
    payload: task,
    guard: { blocked: 'the task would stay open', allowed: 'the task would be marked done' },
    exit2: 'claude',
    decision: true,
    discards: ['continue'],
    ignoresOnFailure: true,
    handlerTypes: HANDLER_TYPES,
  },
];
