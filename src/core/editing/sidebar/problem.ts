import type { Finding } from '../../checking/rules/check-file';
import type { Severity } from '../../checking/rules/rule';

/** A finding as a view shows it. */
export interface Problem {
  rule: string;
  severity: Severity;
  message: string;
  file: string;
  line: number;
  column: number;
  /** The title of its fix. */
  fix?: string;
}

export const asProblem = ({ rule, severity, message, file, start, fix }: Finding): Problem => ({
  rule,
  severity,
  message,
  file,
  line: start.line,
  column: start.column,
  fix: fix?.title,
});

const IDENTITY = ['rule', 'file', 'line', 'column', 'fix'] as const;

export function findingOf(problem: Problem, findings: readonly Finding[]): Finding | undefined {
  const alike = findings.filter(finding => {
    const candidate = asProblem(finding);
    return IDENTITY.every(key => candidate[key] === problem[key]);
  });
  // The message only settles a tie, since a form words a script's problem for its own draft.
  return alike.find(({ message }) => message === problem.message) ?? alike[0];
}
