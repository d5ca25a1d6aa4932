// Adding, changing and removing one guardrail, with the cases that were written for it.
import { canonicalJson } from '../../canonical-json';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused, type Change } from '../../configuration/edit/change';
import { parseJson } from '../../configuration/parse-json';
import { child } from '../../configuration/tree';
import { nameOf, type Guardrail } from '../../guardrails/rules';
import { appendCases } from '../../running/cases/case-file';
import { quote } from '../../wording';
import { casesOf, doSame, GUARDRAIL_CASES, guardrailsIn, ruleFileText, withGuardrail } from '../guardrails/adding';

/** A guardrail is named by its content, so a change elsewhere in the file is no obstacle. */
export type GuardrailIntent =
  | { kind: 'saveGuardrail'; guardrail: Guardrail; replaces?: Guardrail }
  | { kind: 'removeGuardrail'; guardrail: Guardrail };

/** A file that is missing is empty. */
export interface GuardrailTexts {
  rules: string;
  cases: string;
}

export const isSameJson = (one: unknown, other: unknown): boolean => canonicalJson(one) === canonicalJson(other);

/** Why the guardrail cannot stand beside these. */
export function whyRedundant(guardrail: Guardrail, others: readonly Guardrail[]): string | undefined {
  const twin = others.find(other => doSame(other, guardrail));
  if (twin) return `The guardrail ${quote(nameOf(twin))} does this already.`;
  const name = nameOf(guardrail);
  return others.some(other => nameOf(other) === name) ? `Another guardrail is named ${quote(name)}.` : undefined;
}

/** Field by field, so that the rest keeps its layout. */
function replacement(index: number, before: Guardrail, after: Guardrail): Change[] {
  const old = new Map<string, unknown>(Object.entries(before));
  const wanted = new Map<string, unknown>(Object.entries(after));
  return [...new Set([...wanted.keys(), ...old.keys()])]
    .filter(key => !isSameJson(old.get(key), wanted.get(key)))
    .map((key): Change => {
      const path = ['guardrails', index, key];
      const value = wanted.get(key);
      return value === undefined ? { op: 'remove', path } : { op: 'set', path, value };
    });
}

function editedRules(text: string, intent: GuardrailIntent): string {
  const present = guardrailsIn(text);
  const old = intent.kind === 'saveGuardrail' ? intent.replaces : intent.guardrail;
  const index = present.findIndex(one => isSameJson(one, old));
  if (old && index < 0)
    throw new EditRefused('This guardrail was changed or removed in its file, so nothing was written.');
  if (intent.kind === 'removeGuardrail')
    return applyChanges(text, 'json', [{ op: 'remove', path: ['guardrails', index] }]);

  const { guardrail } = intent;
  const others = present.filter((_, at) => at !== index);
  const redundant = whyRedundant(guardrail, others);
  if (redundant) throw new EditRefused(redundant);
  // This also refuses what the hook could not read.
  const appended = withGuardrail(old ? ruleFileText([]) : text, guardrail);
  return old ? applyChanges(text, 'json', replacement(index, old, guardrail)) : appended;
}

/**
 * A case that is still as it was generated follows the rules, also one of another guardrail that the edit overrules.
 * One that a person has changed or written stays.
 */
export function editedCases(text: string, before: Guardrail[], after: Guardrail[]): string {
  const generated = (all: Guardrail[]) => all.flatMap(one => casesOf(one, all));
  const isIn = (list: unknown[], value: unknown) => list.some(other => isSameJson(other, value));
  const [earlier, wanted] = [[...generated(before), ...before.flatMap(one => generated([one]))], generated(after)];
  const { root, problems } = parseJson(text);
  const written = problems.length > 0 ? [] : (child(root, 'cases')?.items ?? []);
  const outdated = written.filter(({ value }) => isIn(earlier, value) && !isIn(wanted, value));
  const namesIn = (nodes: typeof written) => nodes.map(node => child(node, 'name')?.value);

  const brought = after.filter(one => !isIn(before, one)).flatMap(one => casesOf(one, after));
  const missing = wanted.filter(
    one =>
      (isIn(brought, one) || namesIn(outdated).includes(one.name)) &&
      !written.some(({ value }) => isSameJson(value, one)),
  );
  const removals = outdated.map((node): Change => ({ op: 'remove', path: ['cases', written.indexOf(node)] }));
  const kept = removals.length > 0 ? applyChanges(text, 'json', removals.reverse()) : text;
  return missing.length > 0 ? appendCases(GUARDRAIL_CASES, kept, missing) : kept;
}

/** Throws `EditRefused`. */
export function editGuardrails({ rules, cases }: GuardrailTexts, intent: GuardrailIntent): GuardrailTexts {
  const edited = editedRules(rules, JSON.parse(JSON.stringify(intent)) as GuardrailIntent);
  return { rules: edited, cases: editedCases(cases, guardrailsIn(rules), guardrailsIn(edited)) };
}
