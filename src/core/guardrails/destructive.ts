// The preset "destructive": commands that cannot be undone.
import { isInside, isWindowsPath, pathFrom, samePath, withPosixDrive } from '../paths';
import { notExcluded, type Access } from './effects/access';
import { filesFitting, pathOf, type Facts } from './facts';
import { withoutPrivate } from './path-patterns';
import { has, isOneOf, isOption, operands, type ByProgram, type Command } from './shell/command';
import { codeOf, namedIn, RUNS_CODE } from './shell/inline-code';
import { inputOf, listedBy, LISTS_FILES } from './shell/output';

const SYSTEM_FOLDERS = [
  /^\/(bin|boot|dev|etc|home|lib(32|64)?|mnt|opt|private|proc|root|sbin|srv|sys)$/,
  /^\/(usr(\/(s?bin|include|lib(64)?|local|share))?|var(\/(db|lib|log))?)$/,
  /^\/(applications|library|system(\/library)?|users|volumes|windows(\/sys(tem32|wow64))?|program ?(data|files( \(x86\))?))$/,
  /^\/(home|users|volumes)\/[^/]+$/,
];
const IN_HOME = /^\/(\.(claude|ssh|gnupg|aws|kube|config|local)|documents|desktop|pictures|library|appdata)$/;
const DISK = /^(\/dev\/(r?disk|[hsv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|md\d|dm-\d|mapper\/)|\\\\\.\\PhysicalDrive)/i;
const DISKUTIL_ERASES = /^(erase\w*|(zero|random|partition)Disk|secureErase|reformat|delete(Container|Volume))$/i;
const KEEPS_ALL_FILES = '-delete|-depth|-mindepth|-print|-print0|-Path|-LiteralPath|-Recurse|-Force';
const SQL_CLIENT =
  'psql|pgcli|mysql|mycli|mariadb|sqlite|sqlite3|duckdb|sqlcmd|invoke-sqlcmd|sqlplus|clickhouse|clickhouse-client|cockroach';
const SQL_RUNNER = 'prisma|supabase|wrangler|turso|rails|python';
const SQL_SUBCOMMAND = /( execute| dbconsole| dbshell|rails db|db shell|db query)$/;
const SQL_CALL = /\b(?:exec\w*|query)\(\s*(?:text\()?'(?:%0a|\s)*(\w+\s+\w+)/g;
const SQL_LOSS = /\bdrop\s+(table|database|schema)\b|(^|;|=)\s*(truncate\s+[\w"`]|delete\s+from\s+[\w."`]+\s*(;|$))/i;
/** By the program, the arguments with which it resets a database. */
const DATABASE_RESETS: ByProgram<RegExp> = [
  ['prisma', /^(migrate reset|db push .*--force-reset)/is],
  ['rails|rake', /db:(drop|reset)\b/i],
  ['supabase', /^db reset\b/],
  ['python', /^\S*manage\.py flush\b/],
  ['manage.py|django-admin', /^flush\b/],
  ['php', /^artisan (migrate:(fresh|reset|refresh)|db:wipe)\b/],
  ['mix', /^ecto\.(drop|reset)\b/],
  ['mysqladmin', /\bdrop\b/i],
  ['redis-cli', /\bflush(all|db)\b/i],
  ['mongo|mongosh', /\.(drop(Database)?\(\)|deleteMany\(\s*\{\s*\}\s*\))/i],
];

/** In lower case and without its drive, so that C:\Users, /mnt/c/Users and /Users are the same. */
function fromTheTop(path: string): string {
  const driveless =
    isWindowsPath(path) && !path.startsWith('\\') ? withPosixDrive(path).slice(2) : withoutPrivate(path);
  return driveless.replace(/^\/mnt\/[a-z](?=\/|$)|\/$/g, '').toLowerCase();
}

function isVital(path: string, facts: Facts): boolean {
  const [folder, home] = [fromTheTop(path), fromTheTop(facts.home)];
  if (isInside(folder || '/', home) || SYSTEM_FOLDERS.some(pattern => pattern.test(folder))) return true;
  return isInside(home, folder) && IN_HOME.test(folder.slice(home.length));
}

/** Deleting all that is in a folder is as bad as deleting the folder. */
const withoutWildcardForAll = (path: string) => path.replace(/([\\/](\*+|\.\*|\*\.\*|\.\[!\.\]\*))+$/, '/');

function namesVital(words: string[], { cwd }: Command, facts: Facts): boolean {
  return words.filter(Boolean).some(word => {
    const named = pathOf(word, cwd, facts);
    const folder = withoutWildcardForAll(named);
    // Without a slash after it, only the link goes.
    const real = folder !== named || word.endsWith('/') ? [facts.realPath(pathFrom(folder, '.'))] : [];
    const fitting = folder.includes('**') ? [] : filesFitting(folder, facts);
    return [folder, ...real, ...fitting].some(path => isVital(path, facts));
  });
}

const isListed = ({ listers }: Command) => listers.some(({ program }) => isOneOf(LISTS_FILES, program));

/** The folders that a recursive command names, and those whose listing is piped to it. */
function foldersDeletedBy(command: Command): string[] {
  const { program, args } = command;
  const isRecursive =
    program === 'rimraf' || has(args, '--recursive', ...(command.isPowerShell ? ['-Recurse'] : ['-r', '-R']));
  return (isRecursive || isListed(command)) && !has(args, '-WhatIf') ? operands(notExcluded(args), /^-Filter$/) : [];
}

function namesProject(words: string[], { cwd }: Command, facts: Facts): boolean {
  const paths = words.filter(Boolean).map(word => pathFrom(withoutWildcardForAll(pathOf(word, cwd, facts)), '.'));
  return paths.some(path => isInside(path, facts.project) || samePath(path, pathFrom(facts.project, '.git')));
}

/** Whether a listing goes through its folders and leaves no file out, as `find . -mtime +7` would. */
function listsAll({ program, args }: Command, isRecursive = false): boolean {
  const end = args.findIndex((arg, at) => arg.startsWith('-exec') && args[at + 1] === 'rm');
  const picksSome = (arg: string, at: number) =>
    isOption(arg) && !isOneOf(KEEPS_ALL_FILES, arg) && `${arg} ${args[at + 1]}` !== '-type f';
  const goesDeep = isRecursive || program === 'find' || has(args, '-Recurse');
  return (
    goesDeep && isOneOf('find|get-childitem', program) && !args.slice(0, end < 0 ? undefined : end).some(picksSome)
  );
}

/** Whether it is handed only some of the files that a folder holds. */
function isFiltered({ program, args, input, listers }: Command): boolean {
  const sources = program === 'remove-item' && Array.isArray(input) ? input : listers;
  return has(args, '-Include', '-Filter') || sources.some(one => isOneOf('where-object|grep|egrep|rg', one.program));
}

function deletesProject(command: Command, facts: Facts): boolean {
  const { args, listers } = command;
  if (isFiltered(command)) return false;
  if (isListed(command) && !listers.every(one => listsAll(one, has(args, '-Recurse')))) return false;
  return namesProject(foldersDeletedBy(command), command, facts);
}

/** The statements that a command hands to a database, without their strings and comments. */
function sqlOf(command: Command, facts: Facts): string[] {
  const { program, args, words } = command;
  if (program === 'drop') return [words.join(' ')];
  if (args.includes(':memory:')) return [];
  const isClient = (word: string, at: number) => SQL_SUBCOMMAND.test(`${words[at - 1]} ${word}`);
  if (isOneOf(SQL_CLIENT, program) || (isOneOf(SQL_RUNNER, program) && words.some(isClient)))
    return [...args, inputOf(command, facts)].map(sql => sql.replace(/'[^']*'|-- .*|\/\*.*?\*\/|^-[ce]/g, ' '));
  return isOneOf(RUNS_CODE, program) ? namedIn(codeOf(command, facts), [SQL_CALL]) : [];
}

const REMOVES = 'rm|remove-item|rimraf|srm|trash';
const REMOVING_CALL = /\b(?:rmtree|rmSync|rm_rf)\(\s*(?:os\.path\.expanduser\()?'([^']+)/g;
const isDryRun = (args: string[]) => has(args, '-n', '--dry-run');
const onlyUnstages = (args: string[]) => has(args, '-S', '--staged') && !has(args, '-W', '--worktree');
const keepsWork = (args: string[]) => onlyUnstages(args) || has(args, '-p', '--patch', '--ours', '--theirs');

type Test = (command: Command, facts: Facts) => boolean;

/** With a slash after the source, all else in the destination is deleted, and so is .git unless a filter keeps it. */
function mirrorsOntoProject(command: Command, facts: Facts): boolean {
  const { args } = command;
  const [source = '', destination = ''] = operands(args).slice(-2);
  const keepsSome = isDryRun(args) || has(args, '-f', '-C', /^--(exclude|filter|cvs-exclude)/);
  return (
    has(args, /^--del(ete|$)/) && !keepsSome && source.endsWith('/') && namesProject([destination], command, facts)
  );
}

const WRITES_DISK = 'It writes to a raw disk.';
const HAZARDS: Record<string, ByProgram<Test>> = {
  'It deletes /, a system folder, the home folder or what is vital in it.': [
    [REMOVES, (command, facts) => namesVital(foldersDeletedBy(command), command, facts)],
    ['find', (command, facts) => has(command.args, '-delete') && namesVital(listedBy(command), command, facts)],
    [
      'rsync',
      (command, facts) =>
        has(command.args, /^--del/) &&
        !isDryRun(command.args) &&
        namesVital(operands(command.args).slice(-1), command, facts),
    ],
    [RUNS_CODE, (command, facts) => namesVital(namedIn(codeOf(command, facts), [REMOVING_CALL]), command, facts)],
  ],
  'It deletes the project or its history.': [
    [REMOVES, deletesProject],
    ['rsync', mirrorsOntoProject],
    [
      'find',
      (command, facts) =>
        has(command.args, '-delete') && listsAll(command) && namesProject(listedBy(command), command, facts),
    ],
  ],
  'It is a force push. Use --force-with-lease.': [
    ['git push', ({ args }) => !isDryRun(args) && has(args, '-f', '--force', '--mirror', /^\+./)],
  ],
  'It discards uncommitted work. Use git stash.': [
    ['git reset', ({ args }) => has(args, '--hard')],
    [
      'git checkout|git switch|git restore',
      ({ args }) => has(args, '-f', '--force', '--discard-changes', /^(\.\/?|:\/|\*)$/) && !keepsWork(args),
    ],
  ],
  'It deletes files that git has no copy of. List them with git clean -n.': [
    ['git clean', ({ args }) => !isDryRun(args) && has(args, '-f', '--force')],
  ],
  'It deletes every stash.': [['git stash', ({ args }) => args[0] === 'clear']],
  'It drops or empties a table or a database.': [
    [
      `${SQL_CLIENT}|${SQL_RUNNER}|${RUNS_CODE}|drop`,
      (command, facts) => sqlOf(command, facts).some(sql => SQL_LOSS.test(sql)),
    ],
    ...DATABASE_RESETS.map(([names, resets]): [string, Test] => [
      names,
      ({ args }) => resets.test(args.join(' ')) && !has(args, '--help'),
    ]),
    ['dropdb', ({ args }) => !has(args, '--help', '--version')],
  ],
  [WRITES_DISK]: [
    ['mkfs|mke2fs|mkswap|newfs|blkdiscard', ({ args }) => has(args, DISK)],
    [
      'wipefs',
      ({ args }) => has(args, DISK) && has(args, '-a', '--all', '-o', /^--offset/) && !has(args, '-n', '--no-act'),
    ],
    ['parted', ({ args }) => has(args, DISK) && has(args, /^(mklabel|mktable|rm)\b/)],
    ['sgdisk', ({ args }) => has(args, '-Z', '-z', '-o', '--zap-all', '--clear')],
  ],
  'It erases a disk.': [
    ['format-volume|clear-disk|remove-partition', ({ args }) => !has(args, '-WhatIf')],
    ['format', ({ args }) => args.some(isWindowsPath)],
    ['diskutil', ({ args }) => has(args.slice(0, 2), DISKUTIL_ERASES)],
  ],
};

/** What makes the command destructive, if anything. */
export function hazardOf(command: Command, changes: Access[], facts: Facts): string | undefined {
  if (changes.some(({ path }) => DISK.test(path))) return WRITES_DISK;
  const holds = ([names, when]: readonly [string, Test]) => isOneOf(names, command.program) && when(command, facts);
  return Object.entries(HAZARDS).find(([, tests]) => tests.some(holds))?.[0];
}
