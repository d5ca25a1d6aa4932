// What the scenes are built from.
import { SUBAGENT_TASK } from '../scripted-model.mjs';

export const NOTHING_ALLOWED = ['--permission-mode', 'default'];
export const TOOLS_ALLOWED = [...NOTHING_ALLOWED, '--allowedTools', 'Bash,Edit,Write,Read,TaskCreate,TaskUpdate'];

export const call = input => ({ tool: input.tool_name, input: input.tool_input });
export const delegate = type => ({
  tool: 'Agent',
  input: { description: 'task', prompt: SUBAGENT_TASK, subagent_type: type, run_in_background: false },
});
export const toolResults = lines => lines.filter(line => line.message?.content?.[0]?.type === 'tool_result');
export const bash = command => ({ tool: 'Bash', input: { command } });
export const request = asked => ({ type: 'control_request', request_id: asked.subtype, request: asked });
