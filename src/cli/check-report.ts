import { isAbsolute } from 'node:path';
import type { Unread } from '../core/code/reading';
import { groupBy } from '../core/group-by';
import { fixedFile, type Finding } from '../core/rules/check-file';
import type { Severity } from '../core/rules/rule';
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
    return `Not read: ${all([...scripts.slice(0, MOST_NAMED).map(shown), ...more])}, because ${why}.`;
  });
}

export function checkReport(findings: Finding[], fixed: Finding[], unread: Unread[], offered: string[]): Line[] {
  const count = (severity: Severity) =>
    plural(findings.filter(finding => finding.severity === severity).length, severity);
  const total = [`${count('error')}, ${count('warning')}, ${count('hint')}.`, ...offered].join(' ');
  return [
    ...fixed.map(
      finding => `Fixed ${shownPath(fixedFile(finding), process.cwd())}: ${finding.fix?.title} [${finding.rule}]`,
    ),
    ...findings.map(findingLine),
    ...unreadLines(unread),
    [
      findings.length > 0
        ? styled('bold', total)
        : styled('green', `No findings${unread.length > 0 ? ' in what was read' : ''}.`),
    ],
  ];
}
