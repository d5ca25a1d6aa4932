import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { reportIn } from './dry-run';
import { scratch } from './scratch.mjs';

const answerOf = ({ result, exitCode, stdout, stderr }) => ({ result, exitCode, stdout, stderr });

/**
 * Traces one hook in a scratch project, in this process. Needs `npm run build`, for dist/tracers. `handler` is a command
 * or a handler's fields. `layout` is that of `scratch`, with `event`, `input`, and `compare: false` to skip the plain
 * run whose answer must be the same. Files that start with #! are executable.
 */
export async function traceHook(handler, files = {}, layout = {}) {
  const { event = 'PreToolUse', input = {}, compare = true, signal, ...rest } = layout;
  const hook = { type: 'command', ...(typeof handler === 'string' ? { command: handler } : handler) };
  const place = scratch({
    files: { '.claude/settings.json': { hooks: { [event]: [{ hooks: [hook] }] } }, ...files },
    executable: Object.keys(files).filter(name => String(files[name]).startsWith('#!')),
    ...rest,
  });
  onTestFinished(place.remove);
  const report = await reportIn(place, event, input, { trace: true, signal });
  const [ran] = report.handlers;
  if (compare) expect(answerOf(ran)).toEqual(answerOf((await reportIn(place, event, input)).handlers[0]));

  const { trace } = ran;
  const inFile = (places, name) => places.filter(({ file }) => file === path.join(place.project, name));
  const numbers = places => places.map(({ line }) => line).sort((one, other) => one - other);
  return {
    place,
    report,
    handler: ran,
    trace,
    sentences: trace.explanation.map(({ parts }) => parts.map(({ text }) => text).join('')),
    ran: name => numbers(inFile(trace.lines, name)),
    notRun: name => numbers(inFile(trace.notRun, name)),
    at: (name, line) => inFile(trace.lines, name).find(found => found.line === line),
  };
}

/** The input of a Bash call. */
export const bashCall = command => ({ tool_name: 'Bash', tool_input: { command } });
