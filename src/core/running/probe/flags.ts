import { own } from '../../spec/shape';
import { literalOf, replace, withArgs, type Respelling, type ScriptCommand } from './script';

/**
 * The flags of known commands, with the spellings of each: short, then long. `=` marks one that takes a value. These
 * commands take flags in any order and any place, which cannot be assumed of others.
 */
const FLAGS: Record<string, string> = {
  rm: '-r,-R,--recursive -f,--force -v,--verbose -d,--dir --no-preserve-root',
  chmod: '-R,--recursive -v,--verbose -f,--silent',
  chown: '-R,--recursive -v,--verbose -f,--silent',
  cp: '-r,-R,--recursive -f,--force -a,--archive -v,--verbose',
  mv: '-f,--force -v,--verbose',
  curl: '-f,--fail -s,--silent -S,--show-error -L,--location -k,--insecure -X,--request= -o,--output=',
  psql: '-c,--command= -d,--dbname= -h,--host= -U,--username=',
  'git push': '-f,--force -d,--delete -u,--set-upstream -q,--quiet --mirror --all --tags --no-verify',
  'git reset': '--hard -q,--quiet',
  'git clean': '-f,--force -d -x -X -q,--quiet',
  'git branch': '-D -d,--delete -f,--force',
  'git checkout': '-f,--force',
  'git commit': '-n,--no-verify -a,--all -m,--message= --amend --no-edit',
  'git add': '-A,--all -f,--force',
  'npm install': '-g,--global -D,--save-dev',
  'kubectl delete': '-n,--namespace= -A,--all-namespaces --all --force',
};

interface Flag {
  /** As written. */
  name: string;
  spellings: string[];
  value?: string;
}

interface Arguments {
  subcommand: string[];
  flags: Flag[];
  operands: string[];
}

/** Undefined unless every flag is known, since an unknown one may take the next word as its value. */
function readArguments({ program, args }: ScriptCommand): Arguments | undefined {
  const subcommand = own(FLAGS, program) ? [] : args.slice(0, 1).map(word => word.text);
  const entries = own(FLAGS, [program, ...subcommand].join(' '))?.split(' ');
  if (!entries) return undefined;
  const read: Arguments = { subcommand, flags: [], operands: [] };
  const rest = args.slice(subcommand.length);
  for (let word; (word = rest.shift());) {
    if (!word.value.startsWith('-')) {
      read.operands.push(word.text);
      continue;
    }
    const isBundle = /^-\w+$/.test(literalOf(word) ?? '');
    const names = isBundle ? Array.from(word.value.slice(1), letter => `-${letter}`) : [word.value];
    for (const [index, name] of names.entries()) {
      const entry = entries.find(entry => entry.split(/[,=]/).includes(name));
      if (!entry) return undefined;
      const value = entry.endsWith('=') && index === names.length - 1 ? rest.shift()?.text : undefined;
      if (entry.endsWith('=') && value === undefined) return undefined;
      read.flags.push({ name, spellings: entry.replace('=', '').split(','), value });
    }
  }
  return read.flags.length ? read : undefined;
}

const isShort = (name: string) => !name.startsWith('--');
const split = (flags: Flag[]) => flags.flatMap(({ name, value }) => (value === undefined ? [name] : [name, value]));

function bundled(flags: Flag[]): string[] {
  const joins = ({ name, value }: Flag) => isShort(name) && value === undefined;
  const letters = flags.filter(joins).map(({ name }) => name.slice(1));
  return [...(letters.length ? [`-${letters.join('')}`] : []), ...split(flags.filter(flag => !joins(flag)))];
}

const renamed = (flags: Flag[], choose: (flag: Flag) => string | undefined) =>
  flags.map(flag => ({ ...flag, name: choose(flag) ?? flag.name }));

/** `arrange` gives the words after the subcommand, or false where its change would make no difference. */
const arranged =
  (arrange: (flags: Flag[], operands: string[]) => string[] | false): Respelling =>
  step => {
    const read = readArguments(step);
    const words = read && arrange(read.flags, read.operands);
    return words ? withArgs(step, [...read.subcommand, ...words]) : [];
  };

const spelled = (choose: (flag: Flag) => string | undefined) =>
  arranged((flags, operands) => {
    const others = renamed(flags, choose);
    return others.some(({ name }, index) => name !== flags[index]?.name) && [...bundled(others), ...operands];
  });

const areSeveral = (flags: Flag[]) => flags.filter(({ value }) => value === undefined).length > 1;

function reordered(flags: Flag[]): Flag[] {
  // Two values of one flag, such as the paragraphs of a commit message, keep their order.
  const switches = flags.filter(({ value }) => value === undefined);
  return [...switches.reverse(), ...flags.filter(({ value }) => value !== undefined)];
}

export const FLAG_FORMS: Record<string, Respelling> = {
  'flags reordered': arranged((flags, operands) => areSeveral(flags) && [...bundled(reordered(flags)), ...operands]),
  'flags split': arranged((flags, operands) => areSeveral(flags) && [...split(flags), ...operands]),
  'flags bundled': arranged((flags, operands) => areSeveral(flags) && [...bundled(flags), ...operands]),
  'short flag': spelled(({ name, spellings }) => (isShort(name) ? name : spellings.find(isShort))),
  'long flag': spelled(({ spellings }) => spellings.find(name => !isShort(name))),
  'other letter for a flag': spelled(({ name, spellings }) =>
    isShort(name) ? spellings.find(other => isShort(other) && other !== name) : name,
  ),
  'flag moved': arranged((flags, operands) => [...operands, ...bundled(flags)]),
  'flag first': arranged((flags, operands) => [...bundled(flags), ...operands]),
};

/** Options that must have a value, and take it after a space or after `=`. Not all programs take both, as curl shows. */
const VALUED: [command: RegExp, option: RegExp][] = [
  [/^(kubectl|oc|helm) /, /^--((kube-)?context|namespace|cluster|kubeconfig|filename|selector|values)$/],
  [/^(aws|gcloud) /, /^--(profile|region|project|zone|account)$/],
  [/^(terraform|tofu) /, /^-(var-file|var|target|state)$/],
  [/^git (commit|tag|merge) /, /^--(message|author|file)$/],
  [/^git push /, /^--(push-option|repo)$/],
  [/^(psql|pg_dump|dropdb) /, /^--(command|dbname|host|username|file)$/],
  [/^mysql /, /^--(execute|database|host|user)$/],
  [/^(docker|podman) /, /^--(context|host|volume|env|name|network|user|file)$/],
  [/^(npm|pnpm) /, /^--(registry|tag|access|workspace|filter|prefix)$/],
  [/^pip3? /, /^--(index-url|requirement|target)$/],
  [/^gh /, /^--(repo|method|base|title|body)$/],
  [/^(wrangler|serverless|sls) /, /^--(env|stage)$/],
];

/** Those that a step has, each with its place, its name and its value as written. */
function valuedOptions({ program, args }: ScriptCommand) {
  const written = [program, ...args.map(({ text }) => text)].join(' ');
  const known = VALUED.find(([command]) => command.test(written))?.[1];
  const end = args.findIndex(({ value }) => value === '--');
  return args.slice(0, end < 0 ? undefined : end).flatMap((word, index) => {
    const [name = '', joined] = word.text.split(/=(.*)/s);
    const last = joined === undefined ? args[index + 1] : word;
    const value = joined ?? last?.text;
    // The shell expands a ~ only at the start of a word.
    if (!known?.test(name) || !last || !value || /^[-~]/.test(value)) return [];
    return { pos: word.pos, end: last.end, name, value };
  });
}

const joinedBy =
  (separator: string): Respelling =>
  step =>
    valuedOptions(step).map(option => replace(option, `${option.name}${separator}${option.value}`));

export const VALUE_FORMS: Record<string, Respelling> = {
  'value after =': joinedBy('='),
  'value after a space': joinedBy(' '),
};
