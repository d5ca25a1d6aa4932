// Sorts a program's arguments into options and operands, each under its usual spelling.
import { entryFor, isOption, type ByProgram } from './shell/command';

/** Other spellings of an option or a subcommand, each with the one that it stands for. */
const SPELLINGS: ByProgram<string> = [
  ['rm|cp|chmod|chown', '-r=--recursive -R=--recursive -f=--force'],
  ['git push', '-f=--force -d=--delete -u=--set-upstream -n=--dry-run'],
  ['git commit', '-n=--no-verify -a=--all -m=--message'],
  ['git branch', '-D=--delete,--force -d=--delete -f=--force -M=--move,--force -m=--move'],
  ['git add', '-A=--all -f=--force -u=--update'],
  ['git clean|git checkout|git switch|git fetch|git rebase|git rm|git tag|git worktree', '-f=--force -i=--interactive'],
  [
    'npm|pnpm|bun|yarn',
    'i=install add=install un=uninstall rm=uninstall remove=uninstall t=test run-script=run -g=--global -D=--save-dev',
  ],
  [
    'kubectl|oc|helm',
    '-n=--namespace -A=--all-namespaces -f=--filename ns=namespace namespaces=namespace po=pod pods=pod deploy=deployment deployments=deployment svc=service services=service secrets=secret',
  ],
  ['docker|podman', '-f=--force -a=--all -v=--volumes remove=rm'],
  ['gh|apt|apt-get', '-y=--yes -R=--repo'],
  ['curl', '-X=--request -k=--insecure -d=--data'],
  ['sed', '-i=--in-place'],
];
/** Their long options have one dash, so they do not bundle short ones. */
const ONE_DASH = /^(find|terraform|tofu|terragrunt|go|java|openssl|xcodebuild|ffmpeg|\w+-\w+)$/;
/** Options that are known to take a value, and to take none. Any other may do either. */
const VALUED = /^(-[mC]|--(message|namespace|context|filter|profile|region|grep|prefix|cwd|dir))$/;
const FLAG = /^--(force|recursive|hard|soft|delete|all|global|yes|no-.*|set-upstream|save-dev|amend|auto-approve)$/;

export interface Option {
  name: string;
  /** The word after it, unless that is surely no value. */
  value?: string;
  /** Whether the value is in the same word, and so surely is one. */
  isJoined: boolean;
}

export interface Arguments {
  options: Option[];
  operands: { word: string; mayBeValue: boolean }[];
}

export const takesValue = (option: string): boolean => VALUED.test(option);

function spellingsOf(program: string, word: string): string[] {
  const pair = entryFor(SPELLINGS, { program })
    ?.split(' ')
    .find(one => one.startsWith(`${word}=`));
  return pair?.slice(word.length + 1).split(',') ?? [word];
}

function optionsIn(program: string, arg: string, next: string | undefined): Option[] {
  const spelled = (option: string, value: string | undefined, isJoined: boolean) =>
    spellingsOf(program, option).map(name => ({
      name,
      value: FLAG.test(name) && !isJoined ? undefined : value,
      isJoined,
    }));
  const [option = '', joined] = arg.split(/=(.*)/s);
  const isLong = option.startsWith('--') || (option.length > 2 && ONE_DASH.test(program));
  if (isLong) return spelled(option.replace(/^--?/, '--').toLowerCase(), joined ?? next, joined !== undefined);

  // Each letter may be an option of its own, or take the rest of the word as its value.
  const letters = [...(/^-([a-z]*)/i.exec(option)?.[1] || option.charAt(1))];
  const valued = letters.findIndex(letter => spellingsOf(program, `-${letter}`).some(takesValue));
  const last = valued < 0 ? letters.length - 1 : valued;
  return letters.slice(0, last + 1).flatMap((letter, place) => {
    const rest = arg.slice(place + 2).replace(/^=/, '');
    return spelled(`-${letter}`, rest || next, rest !== '' && place === last);
  });
}

/** For git, the first argument is the subcommand. */
export function sortArguments(name: string, args: string[]): Arguments {
  const program = name === 'git' ? `git ${args[0]}` : name;
  const { options, operands }: Arguments = { options: [], operands: [] };
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  let before: Option | undefined;
  for (const [at, arg] of args.entries()) {
    const isMessage = before?.name === '--message' && !before.isJoined;
    if (at < end && isOption(arg) && !isMessage) {
      options.push(...optionsIn(program, arg, isOption(args[at + 1] ?? '') ? undefined : args[at + 1]));
      before = options.at(-1);
      continue;
    }
    const mayBeValue = before?.isJoined === false && before.value !== undefined;
    const isValue = isMessage || (mayBeValue && takesValue(before?.name ?? ''));
    if (at !== end && !isValue) operands.push({ word: spellingsOf(program, arg).join(''), mayBeValue });
    before = undefined;
  }
  return { options, operands };
}
