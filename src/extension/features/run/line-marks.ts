import type { HandlerReport } from '../../../core/running/dry-run/report';
import type { Place, TracedLine } from '../../../core/running/trace/trace';

/** What is shown at one line of a traced file. */
export interface LineMark {
  ran: boolean;
  errors: string[];
  /** How the hook ended, where this line decided. */
  endings: string[];
  /** What it tested and set. */
  values: string[];
}

/** By line, counted from 1. */
export type FileMarks = Map<number, LineMark>;

const LONGEST_ERROR = 100;
const LONGEST_VALUE = 60;
const MOST_VALUES = 4;
/** The editor collapses ordinary spaces. */
const GAP = '\u00a0\u00a0\u00a0';

function valuesOf({ test, values = {} }: TracedLine): string[] {
  const tested = test ? [`${test.holds ? 'true' : 'false'}: ${test.text}`] : [];
  return [...tested, ...Object.entries(values).map(([name, value]) => `${name} = ${value === '' ? '(empty)' : value}`)];
}

const endingOf = ({ exitCode }: HandlerReport) => (exitCode === null ? 'ran last' : `decides, exit ${exitCode}`);

/** By file. Handlers may share a file, where a line has run if any of them ran it. */
export function marksOf(handlers: readonly HandlerReport[]): Map<string, FileMarks> {
  const files = new Map<string, FileMarks>();
  function markAt({ file, line }: Place): LineMark {
    const marks = files.get(file) ?? new Map<number, LineMark>();
    const mark = marks.get(line) ?? { ran: false, errors: [], endings: [], values: [] };
    files.set(file, marks.set(line, mark));
    return mark;
  }
  function note(place: Place, kind: 'errors' | 'endings' | 'values', texts: string[]) {
    const mark = markAt(place);
    mark.ran = true;
    mark[kind] = [...new Set([...mark[kind], ...texts])];
  }

  for (const handler of handlers) {
    const { lines = [], notRun = [], errors = [], decidedAt } = handler.trace ?? {};
    for (const place of notRun) markAt(place);
    for (const line of lines) note(line, 'values', valuesOf(line));
    for (const error of errors) note(error, 'errors', [error.message]);
    if (decidedAt) note(decidedAt, 'endings', [endingOf(handler)]);
  }
  return files;
}

/** On one line, with no character that would reorder or hide its neighbours. */
function cut(text: string, length: number): string {
  const line = text.replace(/\r?\n/g, '⏎').replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, ' ');
  return line.length > length ? `${[...line].slice(0, length - 1).join('')}…` : line;
}

/** What stands beside the line. What matters most is first, since a narrow editor hides the rest. */
export function inlineText({ errors, endings, values }: LineMark): string {
  return [
    ...errors.slice(0, 1).map(error => `✖ ${cut(error, LONGEST_ERROR)}`),
    ...endings.map(ending => `← ${ending}`),
    ...values.slice(0, MOST_VALUES).map(value => cut(value, LONGEST_VALUE)),
    ...(values.length > MOST_VALUES ? ['…'] : []),
  ].join(GAP);
}

/** The whole texts as one indented block of Markdown, which, unlike a fence, nothing in them can end. */
export function hoverMarkdown({ errors, values }: LineMark): string {
  const lines = [...errors, ...values].flatMap(text => text.split(/\r\n|[\n\r\p{Zl}\p{Zp}]/u));
  return lines.map(line => `    ${line}`).join('\n');
}

/**
 * Where to look first: at an error that a sentence tells of, or else at what decided for the hook that objected.
 * The line that decided is often a last `exit 0`, so the test that its sentence names goes before it.
 */
export function leadingPlace(handlers: readonly HandlerReport[]): Place | undefined {
  const objectingFirst = handlers.toSorted((a, b) => Number(a.result === 'ok') - Number(b.result === 'ok'));
  const traces = objectingFirst.flatMap(({ trace }) => trace ?? []);
  const errors = traces.flatMap(({ explanation }) => explanation.filter(({ kind }) => kind === 'error'));
  const places = [
    ...errors.flatMap(({ parts }) => parts.flatMap(({ place }) => place ?? [])),
    ...traces.flatMap(({ explanation: [first], decidedAt }) => {
      const [, test] = first?.parts.flatMap(({ place }) => place ?? []) ?? [];
      return (test && !test.inline ? test : decidedAt) ?? [];
    }),
  ];
  return places[0];
}
