import { transcript } from '../claude-code.mjs';
import { delegate, NOTHING_ALLOWED, toolResults } from './steps.mjs';

const CREATE_TASK = { tool: 'TaskCreate', input: { subject: 'Ship', description: 'Ship it' } };
const COMPLETE_TASK = { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } };

export const CONVERSATION_SCENES = {
  UserPromptSubmit: input => ({
    prompts: [input.prompt ?? 'go'],
    judge: ({ turns }) => ({ blocked: turns.length === 0 }),
  }),
  UserPromptExpansion: input => ({ prompts: [input.prompt], judge: ({ turns }) => ({ blocked: turns.length === 0 }) }),
  Stop: () => ({ judge: ({ turns }) => ({ blocked: turns.length > 1 }) }),
  // The case's own PermissionRequest hook interrupts the turn.
  Interrupt: () => ({ steps: [{ tool: 'Bash', input: { command: 'touch made' } }], args: NOTHING_ALLOWED }),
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
