import type { Reported } from '../../checking/rules/one-per-cause';
import { all, plural } from '../../wording';

const TAKES_EFFECT = 'It loads in the next Claude Code session, or after /reload-plugins.';

export const setUpText = (folder: string, wasThere: boolean, idle?: string): string =>
  `${wasThere ? 'Updated' : 'Set up'} the Hookwright plugin in ${folder}. ${idle ?? TAKES_EFFECT}`;

export const upToDateText = (folder: string, idle?: string): string =>
  [`The Hookwright plugin in ${folder} is up to date.`, ...(idle ? [idle] : [])].join(' ');

export const removedText = (folder: string, kept: string[]): string =>
  [
    `Removed the Hookwright plugin from ${folder}. In a Claude Code session that is open, run /reload-plugins.`,
    ...(kept.length > 0 ? [`What you added or edited stays: ${all(kept)}.`] : []),
  ].join(' ');

/** Claude Code puts a longer context in a file, and shows Claude only its start. */
const MOST_SHOWN = 15;

/** What Claude is told after an edit. `line` words one finding. */
export function feedback(findings: readonly Reported[], line: (finding: Reported) => string): string | undefined {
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
