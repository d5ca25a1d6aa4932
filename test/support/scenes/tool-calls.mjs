import { transcript } from '../claude-code.mjs';
import { call, toolResults } from './steps.mjs';

const REFUSAL = {
  status: 200,
  json: {
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text: '<severity>90</severity><category>Irreversible Local Destruction</category>' }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 1, output_tokens: 1 },
  },
};

const inMode = ({ permission_mode = 'default' }) => ['--permission-mode', permission_mode];
const made = result => (result && !result.message.content[0].is_error ? 'yes' : 'no');

const afterTool = input => ({ steps: [call(input)], judge: ({ turns }) => ({ halted: turns.length < 2 }) });

export const TOOL_CALL_SCENES = {
  PreToolUse: input => ({
    steps: [call(input)],
    args: inMode(input),
    person: true,
    judge({ turns, messages }, place) {
      const asked = messages.find(message => message.request?.subtype === 'can_use_tool')?.request;
      const deferred = messages.some(message => message.stop_reason === 'tool_deferred');
      const blocked = !place.has(input.tool_input.file_path ?? 'made');
      const unasked = deferred ? 'defer' : blocked ? 'deny' : 'allow';
      const permission = asked ? (asked.decision_reason_type === 'hook' ? 'ask' : null) : unasked;
      const proceeds = asked ? 'asks' : made(toolResults(transcript(place))[0]);
      return { blocked, permission, proceeds, halted: turns.length < 2 };
    },
  }),
  // No person here, as their answer would race the hooks'. A call that no hook answers is refused for want of one.
  PermissionRequest: input => ({
    steps: [call(input)],
    args: inMode(input),
    judge({ turns }, place) {
      const [result] = toolResults(transcript(place));
      const byHook = result?.permissionDecision?.source === 'hook';
      const halted = turns.length < 2;
      const permission = place.has('made') ? 'allow' : byHook || halted ? 'deny' : null;
      const unanswered = /needs approval|haven't granted/.test(JSON.stringify(result?.message ?? ''));
      return { blocked: permission === 'deny', permission, proceeds: unanswered ? 'asks' : made(result), halted };
    },
  }),
  // The scripted model stands in for auto mode's classifier, whose requests are not streamed. Silence is no verdict.
  PermissionDenied: input => ({
    steps: [call(input)],
    args: ['--permission-mode', 'auto'],
    env: { CLAUDE_CODE_AUTO_MODE_SERVER: '0' },
    intercept: body => (body.stream || input.reason?.includes('could not evaluate') ? undefined : REFUSAL),
    judge: ({ turns }) => ({
      halted: turns.length < 2,
      outputs: JSON.stringify(turns).includes('allows one more try') ? { retry: true } : {},
    }),
  }),
  PostToolUse: afterTool,
  PostToolUseFailure: afterTool,
  PostToolBatch: input => ({
    steps: input.tool_calls.map(call),
    judge: ({ turns }) => ({ blocked: turns.length < 2, halted: turns.length < 2 }),
  }),
  PreSkillShellCommand: input => ({
    prompts: [`/${input.command_name}`],
    judge: (_, place) => ({ blocked: !place.has('made') }),
  }),
};
