import { NOTHING_ALLOWED, toolResults } from './steps.mjs';

export const WORKSPACE_SCENES = {
  // The watcher needs time to start, and then waits for the file to settle.
  FileChanged: input => ({
    steps: [{ tool: 'Bash', input: { command: `sleep 1.5; echo more >> '${input.file_path}'; sleep 2.5` } }],
  }),
  WorktreeCreate: input => ({
    steps: [{ tool: 'EnterWorktree', input: { name: input.name } }],
    args: [...NOTHING_ALLOWED, '--allowedTools', 'EnterWorktree'],
    judge: ({ messages }) => ({ blocked: toolResults(messages)[0].message.content[0].is_error === true }),
  }),
};
