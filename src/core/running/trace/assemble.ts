import { basename } from 'pathe';
import { distinctBy } from '../../group-by';
import type { JsonObject } from '../../spec/shape';
import type { HandlerReport } from '../dry-run/conclusions';
import { explain } from './explain';
import { recordsOf, type TraceRecord } from './records';
import { ShownValues } from './shown-values';
import { decidingStep, placed, stepsOf, type Step, type StepOf } from './steps';
import type { Place, Trace, TracedLine } from './trace';
import { untracedIn } from './untraced';

/** Of errors, of programs and of addresses. */
const MOST_LISTED = 200;

const keyOf = ({ file, line }: Place) => `${line}:${file}`;

function linesOf(steps: readonly Step[]): Map<string, TracedLine> {
  const lines = new Map<string, TracedLine>();
  for (const { place, values, test } of stepsOf(steps, 'line')) {
    const known = lines.get(keyOf(place));
    lines.set(keyOf(place), {
      ...(known ?? place),
      values: (known?.values ?? values) && { ...known?.values, ...values },
      test: test ?? known?.test,
      varied: test && test.text === known?.test?.text && test.holds !== known.test.holds ? true : known?.varied,
    });
  }
  return lines;
}

function withShownValues(line: TracedLine, shown: ShownValues): TracedLine {
  if (!line.values) return line;
  const values = Object.entries(line.values).map(([name, text]) => [name, shown.inLine(name, text)] as const);
  return { ...line, values: Object.fromEntries(values) };
}

/** A wrapper sees a failed command where its script has only answered with its exit code. */
function isHandedOn(error: Step, steps: readonly Step[], decided: Step | undefined): boolean {
  if (decided?.kind !== 'exit' || decided.code === 0 || error.text === decided.text) return false;
  return steps.indexOf(error) > steps.indexOf(decided) && !(error.kind === 'error' && error.hidden);
}

/** Leaves out the part of the handler's command that starts a traced script, since that is the hook itself. */
function programsOf(steps: readonly Step[], handler: Place): StepOf<'program'>[] {
  const scripts = new Set(steps.flatMap(({ file }) => (file ? basename(file) : [])));
  const isTheHook = ({ place, argv }: StepOf<'program'>) =>
    keyOf(place) === keyOf(handler) && argv.some(word => scripts.has(basename(word)));
  return stepsOf(steps, 'program').filter(program => !isTheHook(program));
}

/** `textOf` gives the text of one of the hook's files. */
export function assemble(
  records: readonly TraceRecord[],
  handler: HandlerReport,
  payload: JsonObject,
  textOf: (file: string) => string,
): Trace {
  const steps = placed(records, { file: handler.file, line: handler.line }, textOf);
  const lines = linesOf(steps);
  // Of a process whose trace ended early, we know neither the last line nor what did not run.
  const cutShort = new Set(recordsOf(records, 'untraced').flatMap(({ pid, ends }) => (ends ? pid : [])));
  const last = decidingStep(steps, handler.exitCode, handler.stdout);
  const decided = last?.kind === 'line' && handler.exitCode !== null && cutShort.has(last.pid) ? undefined : last;
  const errors = distinctBy(stepsOf(steps, 'error'), ({ place, message }) => keyOf(place) + message)
    .slice(0, MOST_LISTED)
    .filter(error => !isHandedOn(error, steps, decided));
  const listed = <T>(items: T[]) => distinctBy(items, item => JSON.stringify(item)).slice(0, MOST_LISTED);
  const couldRun = recordsOf(records, 'code')
    .filter(({ pid }) => !cutShort.has(pid))
    .flatMap(({ file, lines }) => lines.map(line => ({ file, line })));
  const shown = new ShownValues(payload);
  return {
    explanation: explain(steps, errors, decided, handler, payload),
    lines: [...lines.values()].map(line => withShownValues(line, shown)),
    notRun: distinctBy(couldRun, keyOf).filter(place => !lines.has(keyOf(place))),
    decidedAt: decided?.place,
    errors: errors.map(({ place, message, hidden = false }) => ({ ...place, message, hidden })),
    programs: listed(programsOf(steps, handler).map(({ place, argv }) => ({ ...place, argv }))),
    addresses: listed(stepsOf(steps, 'address').map(({ place, address }) => ({ ...place, address }))),
    untraced: untracedIn(records, handler),
  };
}
