import { additionalContext, matchedOn, OBSERVES, quick, sent, WITHOUT_MODELS, type EventSpec } from '../event-spec';
import { flag, number, object, oneOf, text, texts } from '../shape';

const start = matchedOn('source', 'way that the session started', ['startup', 'resume', 'clear', 'compact', 'fork']);
const setup = matchedOn('trigger', 'setup flag', ['init', 'maintenance']);
const end = matchedOn('reason', 'reason for ending', ['prompt_input_exit', 'clear', 'resume', 'logout', 'other']);
const compaction = matchedOn('trigger', 'cause of the compaction', ['manual', 'auto']);
const server = matchedOn('mcp_server_name', 'MCP server', ['github'], { open: true });
const model = matchedOn('to_model', 'new model', ['claude-sonnet-5'], { open: true, models: true });

const starting = {
  context: 'session',
  exit2: 'user',
  discards: ['continue'],
  envFile: true,
  handlerTypes: ['command', 'mcp_tool'],
} as const;

const modelSwitch = (sources: string[]) => ({
  from_model: sent(text('The model so far.'), 'claude-opus-5-6'),
  ...model.fields,
  requested_model: sent({ type: ['string', 'null'], description: 'The name that was asked for.' }, 'sonnet'),
  source: quick(oneOf(sources, 'What caused the switch.'), 'command'),
  context_tokens: sent(number('The size of the conversation.'), 42000),
  prompt_cache_warm: sent(flag('The switch would lose a warm cache.'), true),
  cache_ttl: sent(oneOf(['5m', '1h'], 'How long the cache lasts.'), '5m'),
  estimated_cache_write_usd: sent(number('The cost of caching the conversation again.'), 0.16),
  pricing: sent(oneOf(['configured', 'catalog', 'default'], 'Where that price comes from.'), 'catalog'),
});

const action = oneOf(['accept', 'decline', 'cancel'], 'The answer to the server.');
const content = object("The form's values.");
const elicitationIds = {
  mode: sent(oneOf(['form', 'url'], 'How the server asks.'), 'form'),
  elicitation_id: text('Identifies the request.'),
};
const elicitation = {
  matcher: { ...server.matcher, values: [] },
  context: 'prompt',
  outputs: {
    action: {
      ...action,
      description: 'The answer to the server. Among several hooks a decline wins, or else the last.',
    },
    content: object("The form's values. They count only with an action."),
  },
  exit2: 'nobody',
  decision: true,
  discards: ['continue', 'systemMessage'],
  handlerTypes: WITHOUT_MODELS,
} as const;

export const SESSION_EVENTS: EventSpec[] = [
  {
    name: 'SessionStart',
    summary: 'When a session starts, resumes or has been compacted',
    ...starting,
    matcher: start.matcher,
    payload: {
      ...start.fields,
      session_title: text("The session's title."),
      seconds_since_last_response: number('On a resume, how long the session lay idle.'),
      context_tokens: number('On a resume, the size of the conversation.'),
      prompt_cache_likely_expired: flag('On a resume, whether the cache is cold.'),
      estimated_cache_write_usd: number('On a resume, the cost of caching again.'),
    },
    outputs: {
      additionalContext,
      initialUserMessage: text('A first prompt, under claude -p.'),
      sessionTitle: text('Names the session.'),
      watchPaths: texts('Absolute paths to watch for FileChanged.'),
      reloadSkills: flag('Look for skills again after the hooks have run.'),
    },
    stdout: 'context',
  },
  {
    name: 'Setup',
    summary: 'When Claude Code is started with --init or --maintenance',
    ...starting,
    matcher: setup.matcher,
    payload: setup.fields,
    outputs: { additionalContext: text('Accepted, but it does not reach Claude.') },
    discards: ['continue', 'additionalContext'],
  },
  {
    name: 'SessionEnd',
    summary: 'When a session ends',
    ...OBSERVES,
    matcher: end.matcher,
    payload: end.fields,
    exit2: 'user',
    quietFailures: false,
    timeout: 1.5,
    budget: { variable: 'CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS', most: 60 },
  },
  {
    name: 'PreCompact',
    summary: 'Before the conversation is compacted',
    matcher: compaction.matcher,
    context: 'prompt',
    payload: {
      ...compaction.fields,
      custom_instructions: sent({ type: ['string', 'null'], description: 'What followed /compact.' }, null),
    },
    guard: { blocked: 'the conversation would not be compacted', allowed: 'the conversation would be compacted' },
    exit2: 'user',
    decision: true,
    stdout: 'instructions',
    discards: ['continue', 'systemMessage'],
    handlerTypes: WITHOUT_MODELS,
  },
  {
    name: 'PostCompact',
    summary: 'After the conversation is compacted',
    ...OBSERVES,
    matcher: compaction.matcher,
    payload: {
      ...compaction.fields,
      compact_summary: quick(text('The summary.'), 'The cart has a discount field now; its tests are still to do.'),
    },
    exit2: 'user',
    stdout: 'notice',
    relays: { on: { trigger: 'manual' } },
    quietFailures: false,
  },
  {
    name: 'PreModelSwitch',
    summary: 'Before the model is switched on request',
    matcher: { ...model.matcher, values: [] },
    context: 'prompt',
    payload: modelSwitch(['command', 'picker', 'sdk']),
    outputs: {
      permissionDecision: oneOf(['allow', 'deny', 'ask'], 'Whether the switch goes ahead.'),
      permissionDecisionReason: text('Why.'),
    },
    guard: { blocked: 'the model would not change', allowed: 'the model would change', timeoutBlocks: true },
    exit2: 'user',
    decision: true,
    discards: ['continue'],
    handlerTypes: WITHOUT_MODELS,
  },
  {
    name: 'PostModelSwitch',
    summary: 'After the model has changed',
    matcher: { ...model.matcher, values: [] },
    context: 'prompt',
    payload: modelSwitch(['command', 'picker', 'sdk', 'auto', 'resume']),
    outputs: { additionalContext },
    exit2: 'user',
    stdout: 'context',
    discards: ['continue'],
    handlerTypes: WITHOUT_MODELS,
  },
  {
    name: 'Elicitation',
    summary: 'When an MCP server asks you for input',
    ...elicitation,
    payload: {
      ...server.fields,
      message: quick(text('The question.'), 'Which repository should the issue go to?'),
      ...elicitationIds,
      url: text('The page to open, in url mode.'),
      requested_schema: sent(object('The form.'), { type: 'object', properties: { repository: { type: 'string' } } }),
    },
    guard: { blocked: "the server's request would be refused", allowed: "the server's request would go ahead" },
  },
  {
    name: 'ElicitationResult',
    summary: 'After you answer an MCP server, before it is told',
    ...elicitation,
    payload: {
      ...server.fields,
      ...elicitationIds,
      action: quick(action, 'accept'),
      content: sent(content, { repository: 'shop' }),
    },
    guard: { blocked: 'your answer would become a refusal', allowed: 'the server would get an answer' },
  },
];
