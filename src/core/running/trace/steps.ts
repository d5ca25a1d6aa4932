// The records of a run, each with its place and the text of its line.
import type { CodeLine, TraceRecord } from './records';
import type { Place } from './trace';

export type Step = Extract<TraceRecord, CodeLine> & {
  place: Place;
  /** The lines of its file, or of its inline code. Steps in the same code share this array. */
  text: readonly string[];
  /** Its own line of those. */
  source: string;
};

export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

export const stepsOf = <Kind extends Step['kind']>(steps: readonly Step[], kind: Kind) =>
  steps.filter((step): step is StepOf<Kind> => step.kind === kind);

export const onSameLine = (one: Step, other: Step): boolean => one.text === other.text && one.line === other.line;

/** `handler` is the handler's place in its settings. */
export function placed(records: readonly TraceRecord[], handler: Place, textOf: (file: string) => string): Step[] {
  const known = new Map<string, { text: string[]; startedAt: Place }>();
  const steps: Step[] = [];
  for (const record of records) {
    if (!('line' in record)) continue;
    const { file, inline = '', line } = record;
    const key = file ?? `\0${inline}`;
    const found = known.get(key) ?? {
      text: (file ? textOf(file) : inline).split(/\r?\n/),
      startedAt: { ...(steps.at(-1)?.place ?? handler), inline: true },
    };
    known.set(key, found);
    const { text, startedAt } = found;
    steps.push({ ...record, place: file ? { file, line } : startedAt, text, source: text[line - 1] ?? '' });
  }
  return steps;
}

const STATES_ITS_CODE = /\bexit(?:\s+|\s*\(\s*|Code\s*=\s*)\d|\bSystemExit\(\d/;

/** The step that printed the answer or exited, or else the last. A wrapper that hands a status on decides nothing. */
export function decidingStep(steps: readonly Step[], exitCode: number | null, stdout: string): Step | undefined {
  if (exitCode === null) return stepsOf(steps, 'line').at(-1);
  const printed = stepsOf(steps, 'print').at(-1);
  if (printed && exitCode === 0 && stdout.trim()) return printed;

  const last = lastReached(steps);
  const exits = stepsOf(steps, 'exit').filter(({ code }) => code === exitCode);
  const exit = exits.at(-1);
  if (!exit) return last;
  const position = steps.indexOf(exit);
  const wasOnlyAHelper = exitCode === 0 && last && last.pid !== exit.pid && steps.indexOf(last) > position;
  if (wasOnlyAHelper) return last;
  if (STATES_ITS_CODE.test(exit.source)) return exit;

  // What ran before this process began is its wrapper, and what runs its own code is a subshell.
  const own = steps.filter(({ pid }) => pid === exit.pid);
  const ownCode = new Set(own.map(({ text }) => text));
  const wrapped = steps.slice(steps.indexOf(own[0] ?? exit), position).filter(({ text }) => !ownCode.has(text));
  const inner = decidingStep(wrapped, exitCode, '');
  return inner && (inner.kind === 'exit' || exitCode === 0) ? inner : exit;
}

/** A wrapper's line gets another record when its program has ended, which is not a step further. */
function lastReached(steps: readonly Step[]): Step | undefined {
  const lines = stepsOf(steps, 'line');
  const last = lines.at(-1);
  if (!last) return undefined;
  const before = lines.findLastIndex(step => !onSameLine(step, last));
  const isReturn = lines[before]?.pid !== last.pid && lines.slice(0, before).some(step => onSameLine(step, last));
  return before >= 0 && isReturn
    ? lastReached(lines.slice(0, before + 1).filter(step => !onSameLine(step, last)))
    : last;
}
