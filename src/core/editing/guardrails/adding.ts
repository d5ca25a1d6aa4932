// The texts that add guardrails to a project: the rule file, and a few cases.
import { canonicalJson } from '../../canonical-json';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused } from '../../configuration/edit/change';
import { handlerText, type Hook } from '../../configuration/hook';
import { groupBy } from '../../group-by';
import { GUARDED_TOOLS } from '../../guardrails/judge';
import { FORMAT_VERSION, HOOK_FILE, nameOf, readRules, RULE_FILE, type Guardrail } from '../../guardrails/rules';
import { below } from '../../paths';
import { CASES_FOLDER, type CaseList } from '../../running/cases/case-file';
import { quote } from '../../wording';
import type { Blueprint } from '../recipes/recipe';
import { decisionOn, editIn, examplesOf, isCommand, type Example } from './examples';

export const GUARDRAIL_CASES = `${CASES_FOLDER}/guardrails.json`;
const MOST_EXAMPLES = 8;

/** The one hook, in exec form, which needs no shell. With no guardrails, it installs only what enforces them. */
export const guardrailsBlueprint = (guardrails: Guardrail[]): Blueprint => ({
  name: 'guardrails',
  event: 'PreToolUse',
  matcher: GUARDED_TOOLS,
  handler: {
    type: 'command',
    command: 'node',
    args: [`\${CLAUDE_PROJECT_DIR}/${HOOK_FILE}`],
    timeout: 10,
    onFailure: 'block',
  },
  guardrails,
  cases: [],
});

/** Whether it is the hook for this project's rule file, and not the user's own. It may be switched off. */
export function enforces({ event, written, source }: Hook, project: string): boolean {
  const text = handlerText(written).replaceAll('\\', '/');
  if (event !== 'PreToolUse' || source.condition || !text.includes(HOOK_FILE)) return false;
  return text.includes('CLAUDE_PROJECT_DIR') || !!below(project, source.path)?.startsWith('.claude/');
}

/** Those of a rule file, which may be missing. Throws `EditRefused` for a broken one. */
export function guardrailsIn(text: string): Guardrail[] {
  const read = text.trim() ? readRules(text) : { guardrails: [] };
  if (!read.fault) return read.guardrails;
  throw new EditRefused(`Repair ${RULE_FILE} first. Line ${read.fault.line}: ${read.fault.message}.`);
}

/** Its name and its reason make no difference to what a guardrail does. */
export function doSame(one: Guardrail, other: Guardrail): boolean {
  const effectOf = (guardrail: Guardrail) =>
    canonicalJson({ ...guardrail, then: guardrail.then ?? 'block', name: '', reason: '' });
  return effectOf(one) === effectOf(other);
}

/** The rule file with one more guardrail at its end. Throws `EditRefused` if the hook could not read the result. */
export function withGuardrail(text: string, guardrail: Guardrail): string {
  const present = guardrailsIn(text);
  const name = nameOf(guardrail);
  if (present.some(other => nameOf(other) === name))
    throw new EditRefused(`Another guardrail is named ${quote(name)}. Change it in ${RULE_FILE}, or use a new name.`);
  const result = text.trim()
    ? applyChanges(text, 'json', [{ op: 'insert', path: ['guardrails', present.length], value: guardrail }])
    : ruleFileText([guardrail]);
  const { fault } = readRules(result);
  if (fault) throw new EditRefused(`In this guardrail, ${fault.message}.`);
  return result;
}

export const ruleFileText = (guardrails: Guardrail[]): string =>
  `${JSON.stringify({ version: FORMAT_VERSION, guardrails }, null, 2)}\n`;

const isInProject = (path: string) => !/^(~?\/|\.\.)/.test(path);

function entryOf(example: Example): string {
  const { text } = example;
  if (isCommand(example)) return text;
  return isInProject(text) ? `<project>/${text}` : text.replace(/^~/, '<home>');
}

/** All of a case but its lists. */
function settingOf(example: Example): Omit<CaseList, 'name' | 'event'> {
  const { tool, adds, branch, committed, file } = example;
  return {
    ...(tool !== 'Bash' && { tool }),
    ...(adds && { input: { tool_input: editIn(example) } }),
    ...((branch ?? committed) !== undefined && { git: { branch } }),
    ...(committed && file && { files: { [file]: 'a\n' } }),
  };
}

/** Only examples of which the whole file says the same, so that the cases pass. */
export function casesOf(guardrail: Guardrail, all: readonly Guardrail[]): CaseList[] {
  const then = guardrail.then ?? 'block';
  const { stops, spares } = examplesOf(guardrail);
  const canBeStaged = ({ committed, file = '' }: Example) => !committed || isInProject(file);
  const some = (examples: Example[], outcome?: string) =>
    examples.filter(one => canBeStaged(one) && decisionOn(all, one)?.then === outcome).slice(0, MOST_EXAMPLES);
  // In a case, "allow" says that a call goes ahead, which would not tell a rule that allows from no rule.
  const spared = then === 'allow' ? [] : some(spares.filter(one => !one.isBorderline));
  const listed = [
    ...some(stops, then).map(example => ({ example, list: then })),
    ...spared.map(example => ({ example, list: 'allow' as const })),
  ];
  const bySetting = groupBy(listed, ({ example }) => JSON.stringify(settingOf(example)));
  return [...bySetting].map(([setting, entries]) => {
    const { tool, adds, branch, committed } = entries[0]?.example ?? {};
    const state = committed === undefined ? '' : committed ? 'committed' : 'not committed';
    const lists = [...groupBy(entries, ({ list }) => list)].map(([list, members]): [string, string[]] => [
      list,
      members.map(({ example }) => entryOf(example)),
    ]);
    return {
      name: [nameOf(guardrail), tool, adds && `adding ${adds}`, state, branch && `on ${branch}`]
        .filter(Boolean)
        .join(', '),
      event: 'PreToolUse',
      only: 'guardrails.cjs',
      ...(JSON.parse(setting) as object),
      ...Object.fromEntries(lists),
      ...(then === 'allow' && { expect: { permission: 'allow' as const } }),
    };
  });
}
