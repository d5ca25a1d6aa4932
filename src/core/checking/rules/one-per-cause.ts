import { groupBy } from '../../group-by';
import { plural } from '../../wording';
import type { Finding } from './check-file';
import { machinePath } from './commands/machine-path';
import { missingScript } from './commands/missing-script';
import type { Severity } from './rule';

/** A finding as the command line reports it. */
export interface Reported extends Finding {
  /** The findings that this one stands for. */
  others: Finding[];
}

const SEVERITIES: Severity[] = ['error', 'warning', 'hint'];
export const gravestFirst = <T extends Finding>(findings: T[]): T[] =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** A script on someone else's machine is missing here for that very reason, and to create it is no remedy. */
export function withoutEchoes(findings: Finding[]): Finding[] {
  const machinePaths = groupBy(
    findings.filter(({ rule }) => rule === machinePath.id),
    ({ file, start }) => `${file}:${start.line}`,
  );
  return findings.filter(
    ({ rule, severity, file, start, span }) =>
      rule !== missingScript.id ||
      severity === 'error' ||
      !machinePaths
        .get(`${file}:${start.line}`)
        ?.some(path => !path.fix && path.span.start < span.end && span.start < path.span.end),
  );
}

/** Keeps the gravest finding of each group, which then holds the others and says how many there are. */
function onePer(groupOf: (finding: Finding) => unknown, findings: Finding[]): Reported[] {
  return [...groupBy(findings, groupOf).values()].flatMap(group => {
    const [first, ...others] = gravestFirst(group);
    if (!first) return [];
    const more = others.length > 0 ? ` The same goes for ${plural(others.length, 'other place')}.` : '';
    return { ...first, others, message: first.message + more };
  });
}

/** For programs, which act on each finding: one for each remedy. */
export const onePerCause = (findings: Finding[]): Reported[] =>
  onePer(finding => (finding.cause ? `${finding.rule} ${finding.cause}` : finding), findings);

/** For people, to whom a habit, or the same words again in one file, are one mistake too. */
export const onePerMistake = (findings: Finding[]): Reported[] =>
  onePer(
    ({ rule, habit, cause, file, message }) => JSON.stringify([rule, habit ?? cause ?? [file, message]]),
    findings,
  );
