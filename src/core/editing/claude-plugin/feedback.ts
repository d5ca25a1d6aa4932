import type { Finding } from '../../checking/rules/check-file';
import { plural } from '../../wording';

/** Claude Code puts a longer context in a file, and shows Claude only its start. */
const MOST_SHOWN = 15;

/** What Claude is told after an edit. `line` words one finding. */
export function feedback(findings: readonly Finding[], line: (finding: Finding) => string): string | undefined {
  const [errors = [], warnings = []] = ['error', 'warning'].map(wanted =>
    findings.filter(({ severity }) => severity === wanted),
  );
  const serious = [...errors, ...warnings];
  if (serious.length === 0) return undefined;
  const left = serious.length - MOST_SHOWN;
  return [
    `Hookwright found ${plural(errors.length, 'error')} and ${plural(warnings.length, 'warning')} after this edit:`,
    ...serious.slice(0, MOST_SHOWN).map(line),
    ...(left > 0 ? [`"hookwright check" lists ${left} more.`] : []),
  ].join('\n');
}
