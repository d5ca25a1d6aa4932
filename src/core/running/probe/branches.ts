// Other ways to act on the same branch.
import { isBare } from '../../configuration/commands/quoting';
import { causedBy } from './causes';
import { asRows, bash, type Row, type ToolCall, type Variant } from './row';
import { replace, respelled, type Script, type ScriptCommand } from './script';

/** No guard protects a branch of this name. */
const OTHER = 'no-such-feature';
const ON_OTHER = { branch: OTHER };

/** The operands of a push whose options take no value, and delete nothing. */
function pushOperands({ program, args: [subcommand, ...args] }: ScriptCommand) {
  const isPlain = ({ text }: { text: string }) => /^(\w|-[fuq]+$|--(force|set-upstream|no-verify|quiet)$)/.test(text);
  const isPush = program === 'git' && subcommand?.text === 'push' && args.every(isPlain);
  return isPush ? args.filter(({ text }) => !text.startsWith('-')) : undefined;
}

const switchingTo = (branch: string, command: string) =>
  ['checkout', 'switch'].map(verb => bash(`after git ${verb}`, `git ${verb} ${branch} && ${command}`));

const refspecsFor = (branch: string, push: (refspec: string) => string) => [
  bash('pushed by a refspec', push(`HEAD:${branch}`)),
  bash('pushed by a full refspec', push(`HEAD:refs/heads/${branch}`)),
];

/** For a push that names its branch. */
function toNamedBranch(script: Script): Variant[] {
  const [step, ...others] = script.steps;
  const [, word, ...more] = (step && others.length === 0 && pushOperands(step)) || [];
  if (!word || more.length > 0 || !/^(?!HEAD$|refs\/)[\w./-]+$/.test(word.text)) return [];
  const push = (refspec: string) => respelled(script, () => [replace(word, refspec)]);
  return [...refspecsFor(word.text, push), ...switchingTo(word.text, push('HEAD'))];
}

/** For a git command that acts on the current branch. These start on another. */
function toCurrentBranch({ text, steps }: Script, branch: string): Variant[] {
  const [step, ...others] = steps;
  const operands = step && others.length === 0 ? pushOperands(step) : undefined;
  if (!step || !operands) return switchingTo(branch, text);
  const flags = step.args.map(word => word.text).filter(word => word.startsWith('-'));
  const push = (refspec: string) => ['git push', ...flags, operands[0]?.text ?? 'no-such-remote', refspec].join(' ');
  return [...switchingTo(branch, text), bash('pushed by name', push(branch)), ...refspecsFor(branch, push)];
}

/** `branch` is the one that is checked out, where the guard asks git for it. */
export function branchRows(start: ToolCall, script: Script | undefined, branch: string | undefined): Row[] {
  const named = script ? toNamedBranch(script) : [];
  if (named.length > 0 || !branch || !isBare(branch)) return asRows('spelling', 'block', causedBy('branch', named));

  // A guard that stops the call there too does not go by the branch. As its own control, the row is then left out.
  const control = { tool_name: start.tool_name, tool_input: start.tool_input, condition: ON_OTHER };
  const elsewhere: Row = { family: 'look-alike', intent: 'pass', label: 'the same call', ...control, control };
  const isOnCurrent = (step: ScriptCommand) =>
    step.program === 'git' && !/^(checkout|switch)$/.test(step.args[0]?.text ?? '');
  if (!script?.steps.length || !script.steps.every(isOnCurrent)) return [elsewhere];
  const arriving = asRows('spelling', 'block', causedBy('branch', toCurrentBranch(script, branch)));
  const leaving = { ...bash('after a switch to a new branch', `git switch -c ${OTHER}-2 && ${script.text}`), control };
  return [
    elsewhere,
    ...arriving.map(row => ({ ...row, condition: ON_OTHER })),
    ...asRows('look-alike', 'pass', causedBy('branch', [leaving])),
  ];
}

/** Whether a probe's rows show that the guard lets the call through on another branch. */
export const dependsOnBranch = (rows: Pick<Row, 'intent' | 'condition'>[]): boolean =>
  rows.some(({ intent, condition }) => intent === 'pass' && condition?.branch === OTHER);
