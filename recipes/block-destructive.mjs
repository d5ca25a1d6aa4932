// PreToolUse hook: refuses Bash and PowerShell commands that cannot be undone.
// It is a seat belt and no sandbox: an alias or a script gets past it.
import { readFileSync } from 'node:fs';

const ANY = /^/;

// A command is blocked when `program` matches its name and `when` holds. To add a rule, copy one.
const RULES = [
  {
    program: /^(rm|remove-item|ri|del|erase|rd|rmdir|rimraf)$/,
    when: command => !has(command, '-WhatIf') && foldersDeletedBy(command).some(isVital),
    reason: 'it deletes /, a system folder or the home folder',
  },
  {
    program: /^find$/,
    when: command => has(command, '-delete', 'rm', '/bin/rm') && foundBy(command.args, command).some(isVital),
    reason: 'it deletes /, a system folder or the home folder',
  },
  {
    program: /^git push$/,
    when: command => !isDryRun(command) && has(command, '-f', '--force', '--mirror', /^\+./),
    reason: 'it is a force push. Use --force-with-lease',
  },
  {
    program: /^git reset$/,
    when: command => has(command, '--hard'),
    reason: 'it discards uncommitted work. Use git stash',
  },
  {
    program: /^git (checkout|switch|restore)$/,
    when: command => has(command, '-f', '--force', '--discard-changes', /^(\.\/?|:\/|\*)$/) && !keepsWork(command),
    reason: 'it discards uncommitted work. Use git stash',
  },
  {
    program: /^git clean$/,
    when: command => !isDryRun(command) && has(command, '-f', '--force'),
    reason: 'it deletes files that git has no copy of. List them with git clean -n',
  },
  {
    program: /^git stash$/,
    when: ({ args }) => args[0] === 'clear',
    reason: 'it deletes every stash',
  },
  {
    program: ANY,
    when: command => sqlOf(command).some(sql => /drop\s+(table|database|schema)\b/i.test(sql)),
    reason: 'it drops a table or a database',
  },
  {
    program: /^(dropdb|mysqladmin)$/,
    when: command => has(command, 'drop') || (command.program === 'dropdb' && !has(command, '--help', '--version')),
    reason: 'it drops a table or a database',
  },
  {
    program: ANY,
    when: command => writtenBy(command).some(path => DISK.test(path)),
    reason: 'it writes to a raw disk',
  },
  {
    program: /^(format-volume|clear-disk|format|diskutil)$/,
    when: command => command.program.includes('-') || has(command, /^([a-z]:$|erase|zeroDisk)/i),
    reason: 'it erases a disk',
  },
];

const SYSTEM_FOLDERS = [
  /^\/(bin|boot|etc|home|lib|opt|root|sbin|usr(\/(bin|lib|local))?|var)$/i,
  /^\/(Applications|Library|System|Users|Windows(\/System32)?|Program Files)$/i,
  /^\/(home|Users)\/[^/]+$/i,
];
const DISK = /^(\/dev\/(r?disk|[hsv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|mapper\/)|\\\\\.\\PhysicalDrive)/i;
const SQL_CLIENT = /^(psql|pgcli|mysql|mariadb|sqlite3?|duckdb|(invoke-)?sqlcmd|sqlplus|clickhouse.*|cockroach)$/;
// These start a client somewhere else, as in `docker run postgres psql`.
const SQL_RUNNER = /^(docker(-compose)?|podman|kubectl|npx|bunx|pnpm|yarn|wrangler|turso|rails|python[\d.]*)$/;
const SQL_SUBCOMMAND = /( execute| dbconsole| dbshell|rails db|db shell|db query)$/;

/** Whether one of these is among the arguments. -f is also found in -uf, and --force in --forc. */
function has({ args }, ...wanted) {
  const fits = (arg, one) => {
    if (one instanceof RegExp) return one.test(arg);
    if (/^-\w$/.test(one)) return /^-\w+$/.test(arg) && arg.includes(one[1]);
    return /^--./.test(arg) ? one.startsWith(arg) : arg.toLowerCase() === one.toLowerCase();
  };
  return args.some(arg => wanted.some(one => fits(arg, one)));
}

const isDryRun = command => has(command, '-n', '--dry-run');
const onlyUnstages = command => has(command, '-S', '--staged') && !has(command, '-W', '--worktree');
const keepsWork = command => onlyUnstages(command) || has(command, '-p', '--patch', '--ours', '--theirs');
// PowerShell does not bundle its options: the r in -Force means nothing.
const isRecursive = command =>
  command.program === 'rimraf' ||
  has(command, '--recursive') ||
  (command.powershell ? has(command, /^(-f?r|\/s$)/i) : has(command, '-r', '-R'));

function isVital(path) {
  const folder = path.replace(/\/(\*|\.\*|\*\.\*)$/, '').replace(/\/$/, '');
  const holdsHome = `${pathOf('~')}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  return holdsHome || SYSTEM_FOLDERS.some(pattern => pattern.test(folder));
}

/** Where a search starts, unless it picks files by name. */
function foundBy(allArgs, command) {
  const beforeFolders = command.powershell ? /^-(path|literalpath|r|recurse|force|file)$/i : /^-[HLP]$/;
  const args = allArgs.filter(arg => !beforeFolders.test(arg));
  const names = valuesOf(args, /^-(i?name|i?path|regex|filter|include)$/i);
  const negated = args.filter(arg => arg === '!' || arg === '-not');
  if (names.filter(name => name !== '*').length > negated.length) return [];
  const end = args.findIndex(arg => arg.startsWith('-'));
  const folders = end < 0 ? args : args.slice(0, end);
  return pathsOf(folders.length > 0 ? folders : ['.'], command);
}

/** The folders that a recursive command names, and those whose listing is piped to it. */
function foldersDeletedBy(command) {
  const { args, from, powershell } = command;
  const source = programOf(from?.words);
  const listed = /^(find|get-childitem|gci|dir|get-item)$/.test(source.program) ? foundBy(source.args, command) : [];
  if (!isRecursive(command)) return listed;
  const words = [...operands(args, /^-(exclude|filter)$/i), ...(powershell ? inputOf(command) : [])];
  return [...pathsOf(words, command), ...listed];
}

/** The statements that a command hands to a database, without their strings and comments. */
function sqlOf(command) {
  const { program, args, words } = command;
  if (program === 'drop') return [words.join(' ')];
  if (args.includes(':memory:')) return [];
  const texts = [...args, ...inputOf(command)];
  const isClient = (word, at) => SQL_CLIENT.test(word) || SQL_SUBCOMMAND.test(`${words[at - 1]} ${word}`);
  if (SQL_CLIENT.test(program) || (SQL_RUNNER.test(program) && words.some(isClient)))
    return texts.map(sql => sql.replace(/'[^']*'|-- .*/g, ''));
  return /^(python[\d.]*|node|ruby|php)$/.test(program) ? texts.flatMap(executedBy) : [];
}

/** Code that writes a file is taken to write its SQL there, as in a migration. */
function executedBy(code) {
  if (/\.write(_text|File\w*)?\(/.test(code)) return [];
  return code.match(/\b(exec\w*|query)\(\s*(text\(|f)?\W+\w+\s+\w+/g) ?? [];
}

function writtenBy({ program, args, writes }) {
  if (/^(mkfs.*|mke2fs|mkswap|wipefs|blkdiscard|shred|tee)$/.test(program)) return [...writes, ...args];
  if (program === 'dd') return [...writes, ...valuesOf(args, /^of$/)];
  return program === 'cp' ? [...writes, ...args.slice(-1)] : writes;
}

import { commandsIn, inputOf, operands, programOf, valuesOf } from './parts/commands.mjs';
import { pathOf, pathsOf } from './parts/paths.mjs';

for (const command of commandsIn(JSON.parse(readFileSync(0, 'utf8')))) {
  const rule = RULES.find(({ program, when }) => program.test(command.program) && when(command));
  if (rule) {
    console.error(`This command is blocked: ${rule.reason}. If it is really needed, ask the user to run it.`);
    process.exit(2);
  }
}
