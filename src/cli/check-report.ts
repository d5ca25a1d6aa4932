import { isAbsolute } from 'node:path';
import type { Unread } from '../core/checking/code/reading';
import { groupBy } from '../core/group-by';
import { fixedFile, type Finding } from '../core/checking/rules/check-file';
import { gravestFirst, type Reported } from '../core/checking/rules/one-per-cause';
import type { Risk, Severity } from '../core/checking/rules/rule';
import { all, plural, quote, shorten } from '../core/wording';
import { shownPath } from './command';
import { styled, type Line } from './output';

const MOST_NAMED = 5;
const MOST_WORDINGS = 3;
const MOST_LINE_NUMBERS = 10;
const STYLES = { error: 'red', warning: 'yellow', hint: 'cyan' } as const;

function findingLine({ file, start, severity, message, rule }: Finding): Exclude<Line, string> {
  const at = `${shownPath(file, process.cwd())}:${start.line}:${start.column}`;
  return [
    `${at}: `,
    styled(STYLES[severity], severity),
    `: ${message.replace(/\s*\n\s*/g, ' ')} `,
    styled('dim', `[${rule}]`),
  ];
}

/** As in `a.json:4, 9; b.json:2`. */
function placesOf(findings: Finding[]): string {
  const named = findings.slice(0, MOST_LINE_NUMBERS);
  const inFiles = [...groupBy(named, ({ file }) => file)].map(
    ([file, own]) => `${shownPath(file, process.cwd())}:${[...new Set(own.map(({ start }) => start.line))].join(', ')}`,
  );
  return inFiles.join('; ') + (named.length < findings.length ? ', …' : '');
}

/** The finding, and where else its cause shows. */
export const linesWithPlaces = (finding: Reported): Line[] => [
  findingLine(finding),
  ...(finding.others.length > 0 ? [[styled('dim', `  also at ${placesOf(finding.others)}`)]] : []),
];

/** Errors come first. Each rule shows its first few different messages, and then one line for the rest. */
function foldedLines(findings: Reported[]): Line[] {
  return [...groupBy(gravestFirst(findings), ({ rule, severity }) => `${severity} ${rule}`).values()].flatMap(group => {
    const wordings = [...groupBy(group, ({ message }) => message).values()];
    const shown = wordings.slice(0, MOST_WORDINGS).flatMap(same => same.slice(0, 1));
    const rest = group.filter(finding => !shown.includes(finding));
    if (rest.length < 2) return group.flatMap(linesWithPlaces);
    const places = rest.flatMap(finding => [finding, ...finding.others]);
    const more = `  and ${rest.length} more of ${rest[0]?.rule} (--all shows each): ${placesOf(places)}`;
    return [...shown.flatMap(linesWithPlaces), [styled('dim', more)]];
  });
}

const everyLine = (findings: Reported[]): Line[] =>
  gravestFirst(findings).flatMap(finding => [
    findingLine(finding),
    ...finding.others.map(other => ['  ', ...findingLine(other)]),
  ]);

/** One line for each reason, since a large project can have many scripts with the same one. */
export function unreadLines(unread: Unread[]): string[] {
  const shown = ({ script }: Unread) =>
    isAbsolute(script) ? shownPath(script, process.cwd()) : quote(shorten(script));
  return [...groupBy(unread, ({ why }) => why)].map(([why, scripts]) => {
    const more = scripts.length > MOST_NAMED ? [`${scripts.length - MOST_NAMED} more`] : [];
    const because = scripts.length > 1 ? 'in each case because' : 'because';
    return `Not read: ${all([...scripts.slice(0, MOST_NAMED).map(shown), ...more])}, ${because} ${why}.`;
  });
}

const RISKS: Record<Risk, string> = {
  'drops-comment': 'It would delete a comment.',
  'drops-value': 'It would delete a key or a value.',
  approves: 'It would switch on a hook that may approve or rewrite calls.',
  'runs-unread': 'It would switch on a hook that runs other programs, changes files or could not be read.',
  'enables-settings':
    'It would bring the rest of the file into force, which may grant permissions, run programs or limit hooks.',
};

export const whyUnsafe = ({ fix }: Finding): string | null =>
  !fix || fix.safe ? null : fix.risk ? RISKS[fix.risk] : 'It is a guess, or may change what a working hook does.';

function leftLine(finding: Finding): string {
  const at = `${shownPath(finding.file, process.cwd())}:${finding.start.line}`;
  return `Not fixed ${at}: ${finding.fix?.title}. ${whyUnsafe(finding)} [${finding.rule}]`;
}

/** `left` are the findings whose unsafe fixes `--fix` has passed over. */
export function checkReport(
  findings: Reported[],
  { fixed, left }: Record<'fixed' | 'left', Finding[]>,
  unread: Unread[],
  offered: string[],
  { folded }: { folded: boolean },
): Line[] {
  const count = (severity: Severity) =>
    plural(findings.filter(finding => finding.severity === severity).length, severity);
  const total = [`${count('error')}, ${count('warning')}, ${count('hint')}.`, ...offered].join(' ');
  return [
    ...fixed.map(
      finding => `Fixed ${shownPath(fixedFile(finding), process.cwd())}: ${finding.fix?.title} [${finding.rule}]`,
    ),
    ...(folded ? foldedLines(findings) : everyLine(findings)),
    ...left.map(leftLine),
    ...unreadLines(unread),
    [
      findings.length > 0
        ? styled('bold', total)
        : styled('green', `No findings${unread.length > 0 ? ' in what was read' : ''}.`),
    ],
  ];
}
