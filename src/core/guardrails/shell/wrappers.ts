// The programs that start another: what each starts, given its arguments.
import { wrapperNamed } from '../../spec/wrappers';
import { pathOf, UNKNOWN, type Facts } from '../facts';
import { entryFor, has, isOneOf, operandPlaces, operands, valuesOf } from './command';
import type { ByProgram, Command, Dialect } from './command';
import { codeOf, decoded, INTERPRETERS } from './inline-code';
import { inputOf, listedBy, LISTS_FILES } from './output';

export type Started = ({ words: string[] } | { code: string; dialect?: Dialect; parameters?: string[] }) & {
  /** Where it runs, if not in the same folder. */
  folder?: string;
  listers?: Command[];
  /** The text may not be a command at all, so its syntax raises no doubt. */
  isGuess?: boolean;
};
type Starter = (command: Command, facts: Facts) => Started[];

/** The words from the first operand on, or from a later one. */
const from = (args: string[], valued?: RegExp, skipped = 0) =>
  args.slice(operandPlaces(args, valued)[skipped] ?? args.length);

/** With the options before the started command alone, so that its own are not taken for them. */
function wrapped(args: string[], valued?: RegExp, skipped = 0, folderOption = /^--(chdir|cwd|dir(ectory)?)$/) {
  const words = from(args, valued, skipped);
  const options = args.slice(0, args.length - words.length);
  return { words, options, folder: valuesOf(options, folderOption)[0] };
}

const optionsIn = (names = '') =>
  new RegExp(`^(${names.replace(/(?<!\S)-(?=\w)/g, '-[a-zA-Z]*').replaceAll(' ', '|')})$`);

function byKnownWrapper({ program, args }: Command): Started[] {
  const { valued, script, operand } = wrapperNamed(program) ?? {};
  const takesValue = optionsIn([valued, script, program === 'env' && '-P'].filter(Boolean).join(' '));
  const [first = ''] = operands(args, takesValue);
  const skipped = program === 'timeout' || operand?.test(first) ? 1 : 0;
  const { words, options, folder } = wrapped(
    args,
    takesValue,
    skipped,
    program === 'env' ? /^(-C|--chdir)$/ : undefined,
  );
  if (program === 'command' && has(options, '-v', '-V')) return [];
  const [code] = script ? valuesOf(options, optionsIn(script)) : [];
  if (code !== undefined) return [{ code: [code, ...words].join(' '), folder }];
  return [
    program === 'watch' ? { code: words.join(' ') } : { words: words[0] === '-' ? words.slice(1) : words, folder },
  ];
}

function byShell(command: Command, facts: Facts): Started[] {
  const args = command.args.map(arg => arg.replace(/^\+(?=[a-z]+$)/i, '-'));
  const { words, options } = wrapped(args, /^(-[a-z]*[oO]|--rcfile|--init-file)$/);
  const [first = '', ...parameters] = words;
  if (has(options, '-n')) return [];
  if (has(options, '-c')) return [{ code: first, parameters }];
  const readsInput = has(options, '-s') || /^(|-|\/dev\/stdin)$/.test(first);
  return readsInput ? [{ code: inputOf(command, facts) }] : [{ words }];
}

function decodedCommand(encoded: string): string {
  try {
    return atob(encoded).replaceAll('\0', '');
  } catch {
    return UNKNOWN;
  }
}

function byWindowsShell(command: Command, facts: Facts): Started[] {
  const { args, program } = command;
  const [encoded] = args.filter((_, at) => /^-(e|ec|en\w*)$/i.test(args[at - 1] ?? ''));
  const start = args.findIndex(arg => /^(-c(om\w*)?|\/+[ck])$/i.test(arg));
  const words = start < 0 ? from(args, /^-(ex\w*|ep|w\w*)$/i) : args.slice(start + 1);
  const text =
    encoded === undefined ? words.join(' ').replace(/^-$/, '') || inputOf(command, facts) : decodedCommand(encoded);
  const code = program === 'cmd' ? text.replace(/%(\w+)%/g, '${env:$1}').replace(/\^(.)/g, '$1') : text;
  return [{ code, dialect: 'powershell' }];
}

function byXargs(command: Command, facts: Facts): Started[] {
  const { words, options } = wrapped(command.args, optionsIn(`${wrapperNamed('xargs')?.valued} -J`));
  const listers = typeof command.input === 'string' ? [] : command.input;
  const [mark = has(options, '-i', '--replace') || words.includes('{}') ? '{}' : ''] = valuesOf(
    options,
    /^(-[IJ]|--replace)$/,
  );
  const byLine = mark || has(options, '-0') || listers.some(({ program }) => isOneOf(LISTS_FILES, program));
  const items = inputOf(command, facts).match(byLine ? /.+/g : /\S+/g) ?? [UNKNOWN];
  if (!mark) return [{ words: [...(words.length > 0 ? words : ['echo']), ...items], listers }];
  return items.map(item => ({ words: words.map(word => word.replaceAll(mark, () => item)), listers }));
}

function byFind(command: Command): Started[] {
  const { args } = command;
  return args.flatMap((arg, at) => {
    if (!/^-(exec|ok)(dir)?$/.test(arg)) return [];
    const end = args.findIndex((word, place) => place > at && /^[;+]$/.test(word));
    const words = args.slice(at + 1, end < 0 ? undefined : end);
    const found = listedBy({ ...command, args: args.slice(0, at) });
    return found.map(file => ({ words: words.map(word => word.replaceAll('{}', () => file)), listers: [command] }));
  });
}

function byParallel(command: Command, facts: Facts): Started[] {
  const words = from(command.args, /^(-[jPnNS]|--jobs|--results)$/);
  const end = words.includes(':::') ? words.indexOf(':::') : undefined;
  const template = words.slice(0, end).join(' ');
  const items = end === undefined ? (inputOf(command, facts).match(/.+/g) ?? [UNKNOWN]) : words.slice(end + 1);
  return items.map(item => ({
    code: template.includes('{}') ? template.replaceAll('{}', item) : `${template} ${item}`,
  }));
}

const RUNNER_OPTION = new RegExp(
  '^(-[cefnpuvwCF]|--(with|python|extra|group|package|filter|dir|project|directory|file|using|container|namespace|context|' +
    'env|env-file|user|workdir|name|volume|mount|network|publish|add-host|platform|entrypoint|profile|memory|cpus|gpus))$',
);

/** It starts what follows one of these subcommands and a number of operands, such as a container's name. */
const after =
  (subcommand: RegExp, skipped = 0): Starter =>
  ({ args }) => {
    const place = operandPlaces(args, RUNNER_OPTION)
      .slice(0, 2)
      .find(at => subcommand.test(args[at] ?? ''));
    return place === undefined ? [] : [{ words: from(args.slice(place + 1), RUNNER_OPTION, skipped) }];
  };

function byPackageRunner({ args }: Command): Started[] {
  const { words, options } = wrapped(args, /^(-[pc]|--package|--call|--from|--with)$/);
  const [name = '', ...rest] = words;
  const [code] = valuesOf(options, /^(-c|--call)$/);
  return [code === undefined ? { words: [name.replace(/(?<=.)@.*/, ''), ...rest] } : { code }];
}

const byExec = after(/^(exec|dlx|x)$/);
/** The destructive preset knows these, wherever in a workspace they are installed. */
const USUAL_BINARIES = 'prisma|rimraf|supabase|wrangler';

/** `pnpm prisma` starts a program that a package has installed, as `pnpm exec prisma` does. */
function byPackageManager(command: Command, facts: Facts): Started[] {
  const started = byExec(command, facts);
  const words = from(command.args, RUNNER_OPTION);
  const [name = ''] = words;
  const isIn = (folder: string) => facts.namesIn(pathOf('node_modules/.bin', folder, facts))?.includes(name);
  if (started.length > 0) return started;
  return isOneOf(USUAL_BINARIES, name) || [command.cwd, facts.project].some(isIn) ? [{ words }] : [];
}

const asCode = (words: string[]): Started => (words.length === 1 ? { code: words.join('') } : { words });

function byStartProcess({ args }: Command): Started[] {
  const [name = '', ...rest] = args.filter(arg => !/^-(FilePath|Arg\w*|Wait|NoNewWindow|PassThru)$/i.test(arg));
  return [{ code: `& '${name}' ${rest.join(' ')}`, dialect: 'powershell' }];
}

const SHELL_CALL = /\b(?:system|popen|exec(?:Sync)?|shell_exec|subprocess\.\w+)\(\s*(?:'([^']*)'|\[([^\]]*)\])/g;

/** A module that Python runs, or a command that stands as plain text in inline code. */
function byInterpreter(command: Command, facts: Facts): Started[] {
  const { args, program } = command;
  if (program === 'python' && args[0] === '-m') return [{ words: args.slice(1) }];
  return [...codeOf(command, facts).matchAll(SHELL_CALL)].map(([, text, list = '']) => ({
    // The words of a list keep their quotes, so an apostrophe stays encoded there.
    code: text === undefined ? list.replace(/,\s*/g, ' ') : decoded(text).replace(/\\(['"])/g, '$1'),
    isGuess: true,
  }));
}

const SSH_OPTION = /^-[a-zA-Z]*[bcDEFiJLlopRW]$/;

const STARTERS: ByProgram<Starter> = [
  ['sh|bash|dash|ash|ksh|zsh|fish|csh|tcsh', byShell],
  ['pwsh|powershell|cmd', byWindowsShell],
  ['su|runuser|nix-shell', ({ args }) => valuesOf(args, /^(-l?c|--command|--run)$/).map(code => ({ code }))],
  // It may be empty or a wrapper, as $SUDO is.
  [UNKNOWN, ({ args }) => [{ words: args }]],
  ['xargs', byXargs],
  ['find', byFind],
  ['parallel', byParallel],
  ['start-process', byStartProcess],
  ['ssh', (command, facts) => [{ code: from(command.args, SSH_OPTION, 1).join(' ') || inputOf(command, facts) }]],
  [
    'busybox|wsl|caffeinate|corepack|cross-env|unbuffer|chronic|xvfb-run|arch|winpty',
    ({ args }) => [wrapped(args, /^-[dut]$/)],
  ],
  ['chroot|gtimeout', ({ args }) => [wrapped(args, /^-[sk]$/, 1)]],
  ['npx|bunx|pnpx|uvx', byPackageRunner],
  ['npm|bundle|composer|fnm|asdf', byExec],
  ['pnpm|yarn|bun', byPackageManager],
  [
    'nix',
    ({ args }) => [{ words: args.slice(args.findIndex(arg => /^(-c|--command)$/.test(arg)) + 1 || args.length) }],
  ],
  ['nvm', after(/^exec$/, 1)],
  [
    'tmux|concurrently|hyperfine|nodemon',
    ({ args }) => args.filter(arg => arg.includes(' ')).map(code => ({ code, isGuess: true })),
  ],
  ['volta|uv|poetry|pipenv|pipx|pdm|hatch|conda|pixi|rye', after(/^run$/)],
  ['docker|docker-compose|podman|kubectl|oc|direnv', after(/^(exec|run)$/, 1)],
  [
    'mise|dotenv|dotenvx|doppler|op|aws-vault|infisical',
    ({ args }) => (args.includes('--') ? [{ words: args.slice(args.indexOf('--') + 1) }] : []),
  ],
  [INTERPRETERS, byInterpreter],
  ['git submodule', ({ args }) => (args.includes('foreach') ? [asCode(from(args, undefined, 1))] : [])],
  ['git bisect', ({ args }) => (args[0] === 'run' ? [{ words: args.slice(1) }] : [])],
  ['git rebase', ({ args }) => valuesOf(args, /^(-x|--exec)$/).map(code => ({ code }))],
];

export function startedBy(command: Command, facts: Facts): Started[] {
  const starter = entryFor(STARTERS, command) ?? (wrapperNamed(command.program) && byKnownWrapper);
  return (starter?.(command, facts) ?? []).filter(one => ('code' in one ? one.code.trim() : one.words[0]));
}
