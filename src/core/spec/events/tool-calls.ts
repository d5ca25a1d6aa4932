import { additionalContext, quick, sent, WITHOUT_MODELS, type EventSpec, type MatcherSpec } from '../event-spec';
import { HANDLER_TYPES } from '../handlers';
import { flag, list, number, object, oneOf, record, text } from '../shape';
import { TOOLS } from '../tools';

const matcher: MatcherSpec = { field: 'tool_name', noun: 'tool', values: TOOLS, open: true, tools: true };
const toolEvent = { matcher, context: 'turn', handlerTypes: HANDLER_TYPES } as const;

const call = {
  tool_name: quick(text('The tool that Claude calls.'), 'Bash'),
  tool_input: sent(object("The tool's arguments."), { command: 'npm test' }),
  mcp_server: object('Where the server of an MCP tool is configured.'),
};
const tool_use_id = sent(text('Identifies the tool call.'), 'toolu_01SampleToolUse');
const duration_ms = sent(number('How long the tool ran.'), 74);

const permissionDecision = oneOf(['allow', 'deny', 'ask', 'defer'], 'The answer. Among several hooks, a deny wins.');
const permissionDecisionReason = text('Why. Claude reads it on a deny, the user otherwise.');
const updatedInput = object("Replaces the tool's whole input.");

/** How the reason of a PermissionDenied begins when auto mode came to no verdict. `retry` is ignored then. */
export const NO_VERDICT = 'Auto mode could not evaluate';

export const TOOL_CALL_EVENTS: EventSpec[] = [
  {
    name: 'PreToolUse',
    summary: 'Before a tool runs',
    ...toolEvent,
    payload: { ...call, tool_use_id },
    outputs: { permissionDecision, permissionDecisionReason, updatedInput, additionalContext },
    guard: {
      blocked: 'the tool call would not run',
      allowed: 'the tool call would run',
      passedOn: 'the tool call goes on to the permission check',
      ofCommand: {
        blocked: 'the command would not run',
        allowed: 'the command would run',
        passedOn: 'the command goes on to the permission check',
      },
    },
    exit2: 'claude',
    decision: true,
    promptEndsTurn: true,
    failsClosed: true,
  },
  {
    name: 'PermissionRequest',
    summary: 'When Claude Code is about to ask for permission',
    ...toolEvent,
    payload: {
      ...call,
      permission_suggestions: sent(list('The "always allow" choices that the dialog would offer.'), [
        { type: 'setMode', mode: 'acceptEdits', destination: 'session' },
      ]),
    },
    outputs: {
      decision: {
        ...record(
          {
            behavior: oneOf(['allow', 'deny'], 'The answer. Among several hooks, the first wins.'),
            updatedInput,
            updatedPermissions: list('Permission rules or a mode to apply with an allow.'),
            message: text('What Claude reads on a deny.'),
            interrupt: flag('With a deny, also end the turn.'),
          },
          ['behavior'],
        ),
        description: "Answers in the user's place.",
      },
    },
    guard: {
      blocked: 'permission would be denied',
      allowed: 'you would be asked, as usual',
      passedOn: 'the rest is up to the permission settings',
    },
    exit2: 'ignored',
    discards: ['continue'],
    failsClosed: true,
  },
  {
    name: 'PermissionDenied',
    summary: 'After auto mode refuses a tool call',
    ...toolEvent,
    payload: { ...call, tool_use_id, reason: quick(text('Why it was refused.'), '[Irreversible Local Destruction]') },
    outputs: { retry: flag('Tell Claude that it may try the call again.') },
    exit2: 'ignored',
    discards: ['continue'],
  },
  {
    name: 'PostToolUse',
    summary: 'After a tool succeeds',
    ...toolEvent,
    payload: { ...call, tool_response: sent({ description: 'What the tool returned.' }, {}), tool_use_id, duration_ms },
    outputs: {
      additionalContext,
      updatedToolOutput: {
        description:
          'Replaces the result that Claude reads. It is ignored unless it has the shape of "tool_response": for Bash, an object with "stdout", "stderr" and "interrupted".',
      },
      updatedMCPToolOutput: { description: 'Replaces the result of an MCP tool.' },
      classifierContext: text("A note for auto mode's classifier."),
    },
    exit2: 'claude',
    decision: true,
    promptEndsTurn: true,
  },
  {
    name: 'PostToolUseFailure',
    summary: 'After a tool fails',
    ...toolEvent,
    payload: {
      ...call,
      tool_use_id,
      error: quick(text('What went wrong.'), 'Exit code 1'),
      is_interrupt: sent(flag('The tool was aborted.'), false),
      duration_ms,
    },
    outputs: { additionalContext },
    exit2: 'claude',
    decision: true,
    discards: ['continue'],
  },
  {
    name: 'PostToolBatch',
    summary: 'After a batch of tool calls, before Claude goes on',
    context: 'turn',
    payload: {
      tool_calls: sent(list('Each call with its input and response.'), [
        { tool_name: 'Bash', tool_input: { command: 'npm test' }, tool_use_id: 'toolu_01', tool_response: '12 passed' },
      ]),
    },
    outputs: { additionalContext },
    guard: { blocked: 'Claude would not take its next step', allowed: 'Claude would go on', endsTurn: true },
    exit2: 'user',
    decision: true,
    handlerTypes: HANDLER_TYPES,
  },
  {
    name: 'PreSkillShellCommand',
    summary: "Before a shell command in a skill's text runs",
    matcher: { ...matcher, values: ['Bash', 'PowerShell'], open: false },
    context: 'turn',
    payload: {
      tool_name: call.tool_name,
      tool_input: call.tool_input,
      tool_use_id,
      command_name: quick(text('The skill that holds the command.'), 'deploy'),
      command_source: sent(text('Where the skill is defined.'), 'projectSettings'),
      invoked_by: sent(oneOf(['user', 'claude', 'other'], 'Who started the skill.'), 'user'),
    },
    outputs: {
      permissionDecision: {
        ...permissionDecision,
        description: 'Anything but "allow" keeps the command from running.',
      },
      permissionDecisionReason,
      updatedInput: object('Never applied: any value keeps the command from running.'),
    },
    guard: { blocked: "the skill's command would not run", allowed: "the skill's command would run", needsAllow: true },
    exit2: 'claude',
    decision: true,
    failsClosed: true,
    handlerTypes: WITHOUT_MODELS,
  },
];
