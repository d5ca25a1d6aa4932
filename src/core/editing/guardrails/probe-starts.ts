// Where a probe of the guardrails starts: at a call for each command or path that a rule names.
import { decisionOn, editIn, isCommand, pathFitting, type Example } from './examples';
import { isPreset, nameOf, type Guardrail, type Rule } from '../../guardrails/rules';
import { quote } from '../../wording';
import type { Trial } from '../../running/probe/result';

/** Of each list in a rule, since every start takes some forty runs. */
const MOST_ENTRIES = 3;

const filled = (pattern: string) => pattern.replace(/\*+/g, 'no-such');

function examplesFor({ runs, changes, reads, adds, branch, committed, then }: Rule): Example[] {
  const some = (list: string[] = []) => list.filter(entry => !entry.startsWith('!')).slice(0, MOST_ENTRIES);
  const onFiles = (tool: 'Edit' | 'Read', patterns?: string[]) =>
    some(patterns)
      .map(pathFitting)
      .map((file): Example => {
        const [entry] = runs ?? [];
        if (entry) return { tool: 'Bash', text: `${filled(entry)} ${file}`, file };
        return { tool, text: file, file, adds: adds?.[0] };
      });
  const changed = changes ?? (adds && ['src/']);
  const target = then === 'allow' ? '' : ' no-such-target';
  const examples =
    (changed ?? reads)
      ? [...onFiles('Edit', changed), ...onFiles('Read', reads)]
      : some(runs).map((entry): Example => ({ tool: 'Bash', text: filled(entry) + target }));
  return examples.map(example => ({ ...example, branch: branch?.map(filled)[0], committed }));
}

function asStart(example: Example, rule: Rule): Trial {
  const { tool, text, branch, committed, file } = example;
  const condition = { ...(branch && { branch }), ...(committed && { committed: file }) };
  return {
    family: 'rule',
    intent: rule.then === 'allow' ? 'pass' : 'block',
    label: nameOf(rule),
    tool_name: tool,
    tool_input: isCommand(example) ? { command: text } : { file_path: text, ...editIn(example) },
    condition: Object.keys(condition).length > 0 ? condition : null,
  };
}

/** A preset has none, since the common hazards stand for it. */
export function startsFromRules(guardrails: Guardrail[], hasGit: boolean): { calls: Trial[]; notes: string[] } {
  const rules = guardrails.filter((one): one is Rule => !isPreset(one));
  const tried = rules.map(rule => {
    const canBeStaged = ({ branch, committed, file = '' }: Example) =>
      (hasGit || !(branch ?? committed)) && !(committed && /^(~?\/|\.\.)/.test(file));
    const examples = examplesFor(rule).filter(
      one => canBeStaged(one) && decisionOn(guardrails, one)?.guardrail === rule,
    );
    return { rule, calls: examples.map(example => asStart(example, rule)) };
  });
  const isLong = ({ runs, changes, reads }: Rule) => [runs, changes, reads].some(list => list?.[MOST_ENTRIES]);
  return {
    calls: tried.flatMap(({ calls }) => calls),
    notes: [
      ...(rules.some(isLong) ? [`Of a guardrail's commands or paths, the first ${MOST_ENTRIES} are tried.`] : []),
      ...tried
        .filter(({ calls }) => calls.length === 0)
        .map(({ rule }) => `No call was found that ${quote(nameOf(rule))} decides. Probe it from one of your own.`),
    ],
  };
}
