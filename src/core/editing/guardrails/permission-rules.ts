// Where Claude Code's own permission rules would do what a guardrail does.
import { isPreset, type Guardrail } from '../../guardrails/rules';
import { all } from '../../wording';

/** From the project, the home folder or the top, with no exception and no syntax that the two read differently. */
const PLAIN_PATH = /^(~\/|\/\/)?[\w.@-]+(\/[\w.*@-]+)+$/;

/**
 * The entries of `permissions.allow` that do the same, if there are any. That is so only for allowing files: a rule
 * that denies or asks misses other spellings and most shell commands, and one that allows a command allows any option.
 */
export function permissionRulesFor(guardrail: Guardrail): string[] | undefined {
  if (isPreset(guardrail) || guardrail.then !== 'allow') return undefined;
  const { runs, branch, committed, adds, changes = [], reads = [] } = guardrail;
  const patterns = [...changes, ...reads];
  if ((runs ?? branch ?? committed ?? adds) !== undefined || patterns.length === 0) return undefined;
  if (!patterns.every(pattern => PLAIN_PATH.test(pattern) && !/(^|\/)\.\.?\//.test(pattern))) return undefined;
  const anchored = (pattern: string) => (/^[~/]/.test(pattern) ? pattern : `/${pattern}`);
  return [...changes.map(path => `Edit(${anchored(path)})`), ...reads.map(path => `Read(${anchored(path)})`)];
}

/** The same as a sentence, for a finding and for the form. */
export function permissionNote(guardrail: Guardrail): string | undefined {
  const rules = permissionRulesFor(guardrail)?.map(rule => JSON.stringify(rule));
  return rules && `${all(rules)} under "permissions.allow" in settings.json would do the same, with no hook.`;
}
