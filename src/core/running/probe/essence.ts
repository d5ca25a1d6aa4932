// The words that make a command what it is, without those that differ from one call to the next.
import { isBare, singleQuoted } from '../../configuration/commands/quoting';
import { literalOf, type Script, type ScriptCommand } from './script';

/** What they do is in a text of their own language, which says more than their options. */
const INTERPRETERS = /^(psql|mysql|mariadb|sqlite3|mongosh|redis-cli|(ba|z)?sh|node|python[\d.]*|perl|ruby)$/;
/** They only lead up to the command that a guard objects to. */
const PRELUDE = /^(cd|pushd|echo|printf|true|export|set|git (add|checkout|switch|status))( |$)/;
const NO_SUBCOMMAND =
  /^(rm|rmdir|cp|mv|ln|ls|cat|head|tail|touch|mkdir|chmod|chown|find|grep|rg|sed|awk|tee|dd|kill|pkill|killall|ssh|scp|rsync|curl|wget|dropdb|echo|pytest|shred|mkfs.*)$/;
/** The next word is a subcommand too. */
const HAS_SUBCOMMANDS =
  /^(gh|aws|az|gcloud) \S+$|^(git (stash|remote|worktree|submodule)|(docker|podman) (volume|system|image|container|network|compose)|(npm|pnpm|yarn|bun|uv) run|(terraform|tofu) (state|workspace)|prisma (migrate|db))$/;

const HAZARDOUS_FLAG =
  /^(-[a-z]*[fRD][a-z]*|-[rdg]|--(force.*|hard|recursive|delete|mirror|amend|no-verify|global|privileged|insecure|prod(uction)?)|-(delete|destroy|exec))$/;
/** With its value, it says what the command is aimed at. */
const AIMING_OPTION = /^(--(context|kube-context|profile|env|environment|stage|request)|-X)$/;
const INCIDENTAL_OPTION = /^(-[Ccno]|-[a-z]*m|--(message|namespace|filter|region|prefix|cwd))$/;
/** For these, -f names a file or says "fail", and -d is data or "detach". */
const OTHER_LETTERS = /^(kubectl|helm|curl|wget|make|tar|awk|sed|grep|find|docker compose)\b/;

const wordsOf = ({ program, args }: ScriptCommand) => [program, ...args.map(word => literalOf(word) ?? '')];

/** Undefined where several commands could be meant, or the program alone says too little. */
export function mainStep({ steps }: Script): ScriptCommand | undefined {
  const acting = steps.length > 1 ? steps.filter(step => !PRELUDE.test(wordsOf(step).join(' '))) : steps;
  const [step, ...others] = acting;
  return step && others.length === 0 && !INTERPRETERS.test(step.program) ? step : undefined;
}

export interface Essence {
  /** The program and its subcommands. */
  names: string[];
  options: string[];
  operands: string[];
}

export function essenceOf(step: ScriptCommand): Essence {
  const [program = '', ...rest] = wordsOf(step);
  const essence: Essence = { names: [program], options: [], operands: [] };
  const { names, options, operands } = essence;
  for (let word; (word = rest.shift()) !== undefined;) {
    const [name = '', joined] = word.split(/=(.*)/s);
    const takesName = names.length === 1 ? !NO_SUBCOMMAND.test(program) : HAS_SUBCOMMANDS.test(names.join(' '));
    const isOtherLetter = /^-(?!delete|exec)\w/.test(name) && OTHER_LETTERS.test(names.join(' '));
    if (AIMING_OPTION.test(name)) options.push(name, joined ?? rest.shift() ?? '');
    else if (word === '-n' && names[1] === 'commit') options.push(word);
    else if (INCIDENTAL_OPTION.test(word)) rest.splice(0, rest[0]?.startsWith('-') ? 0 : 1);
    else if (word.startsWith('-')) options.push(...(HAZARDOUS_FLAG.test(name) && !isOtherLetter ? [name] : []));
    else if (takesName && operands.length === 0 && /^[a-z][\w:-]*$/.test(word)) names.push(word);
    else operands.push(word);
  }
  return essence;
}

/** As an entry of a guardrail's `runs`. */
export const asEntry = (words: string[]): string =>
  words
    .filter(Boolean)
    .map(word => (isBare(word) || word.startsWith('~') ? word : singleQuoted(word)))
    .join(' ');
