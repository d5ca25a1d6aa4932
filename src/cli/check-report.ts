import { isAbsolute } from 'node:path';
import type { Unread } from '../core/checking/code/reading';
import { groupBy } from '../core/group-by';
import { fixedFile, type Finding } from '../core/checking/rules/check-file';
import type { Risk, Severity } from '../core/checking/rules/rule';
import { all, plural, quote, shorten } from '../core/wording';
import { shownPath } from './command';
import { styled, type Line } from './output';

const MOST_NAMED = 5;
const STYLES = { error: 'red', warning: 'yellow', hint: 'cyan' } as const;

export function findingLine({ file, start, severity, message, rule }: Finding): Line {
  const at = `${shownPath(file, process.cwd())}:${start.line}:${start.column}`;
  return [
    `${at}: `,
    styled(STYLES[severity], severity),
    `: ${message.replace(/\s*\n\s*/g, ' ')} `,
    styled('dim', `[${rule}]`),
  ];
}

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
  findings: Finding[],
  { fixed, left }: Record<'fixed' | 'left', Finding[]>,
  unread: Unread[],
  offered: string[],
): Line[] {
  const count = (severity: Severity) =>
    plural(findings.filter(finding => finding.severity === severity).length, severity);
  const total = [`${count('error')}, ${count('warning')}, ${count('hint')}.`, ...offered].join(' ');
  return [
    ...fixed.map(
      finding => `Fixed ${shownPath(fixedFile(finding), process.cwd())}: ${finding.fix?.title} [${finding.rule}]`,
    ),
    ...findings.map(findingLine),
    ...left.map(leftLine),
    ...unreadLines(unread),
    [
      findings.length > 0
        ? styled('bold', total)
        : styled('green', `No findings${unread.length > 0 ? ' in what was read' : ''}.`),
    ],
  ];
}
