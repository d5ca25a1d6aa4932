// PreToolUse hook: refuses a few commands that cannot be undone.
// It is a seat belt and no sandbox: a variable, an alias or a script gets past it.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix as path } from 'node:path';

const HOME = homedir().replaceAll('\\', '/');
const DISK = /^\/dev\/(r?disk|[hsv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|mapper\/)/;
const SHELL = /^((ba|da|z)?sh|eval)$/;
const LEAD =
  /^(\w+=.*|-.*|[\d.]+[smh]?|[!{]|if|then|else|do|while|sudo|doas|env|command|exec|time|timeout|nice|nohup|xargs)$/s;
// These may mention SQL without running it.
const TEXT_TOOLS = /^(cat|cd|echo|gh|git|grep|head|less|printf|rg|sed|sort|tail|tee|wc)$/;

/** The simple commands in a line, each as its words without quotes. */
function commandsIn(line) {
  const withoutDocuments = line.replace(/^(.*?)<<-? *['"]?(\w+)['"]?(.*)\n[^]*?^\s*\2$/gm, (all, before, _, after) =>
    /\b(ba|z)?sh\b/.test(before + after) ? all : before + after,
  );
  const tokens =
    withoutDocuments
      .replaceAll('\\\n', '')
      .match(/#.*|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()<>`])+|[;&|()`>\n]/g) ?? [];
  const commands = [[]];
  for (const token of tokens.filter(token => !token.startsWith('#'))) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([]);
    else commands.at(-1).push(token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
  }
  const inQuotes = tokens
    .filter(token => token.startsWith('"'))
    .flatMap(token => token.match(/(?<=\$\()[^()<]*(?=\))/g) ?? []);
  return [...commands, ...inQuotes.flatMap(commandsIn)].flatMap(words => {
    const start = words.findIndex(
      (word, index) => !LEAD.test(path.basename(word)) && !LEAD.test(word) && words[index - 1] !== '-u',
    );
    if (start < 0) return [];
    const [program, ...args] = [path.basename(words[start]), ...words.slice(start + 1)];
    const code = args.filter(arg => !arg.startsWith('-')).join(' ');
    return SHELL.test(program) ? [[program], ...commandsIn(code)] : [[program, ...args]];
  });
}

function dangerIn(line, cwd) {
  const commands = commandsIn(line);
  const resolve = word =>
    path.resolve(cwd, word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, HOME).replace(/(^|\/)\*$/, '$1.'));
  const holdsHome = word => word && !word.startsWith('-') && `${HOME}/`.startsWith(resolve(word).replace(/\/?$/, '/'));

  for (const [program, ...args] of commands) {
    const has = option => args.some(arg => option.test(arg));
    if (program === 'cd') cwd = resolve(args[0] ?? '~');
    if (program === 'rm' && has(/^(-[a-zA-Z]*[rR]|--recursive)/) && args.some(holdsHome))
      return 'it deletes / or the home folder';
    if (
      program === 'git' &&
      args.includes('push') &&
      !args.includes('stash') &&
      has(/^(--force$|-[a-z]*f[a-z]*$|\+\S+$)/)
    ) {
      return 'it is a force push. Use --force-with-lease';
    }
    const targets = /^(mkfs.*|wipefs|shred|tee)$/.test(program)
      ? args
      : args.filter((_, index) => [program, ...args][index] === '>');
    if (program === 'cp') targets.push(args.at(-1));
    if (program === 'dd') targets.push(...args.filter(arg => arg.startsWith('of=')).map(arg => arg.slice(3)));
    if (targets.some(target => DISK.test(target))) return 'it writes to a raw disk';
  }
  const runsSql = /\bdrop\s+(table|database)\b/i.test(line) && commands.some(([program]) => !TEXT_TOOLS.test(program));
  return runsSql ? 'it drops a table or a database' : undefined;
}

const { tool_input, cwd } = JSON.parse(readFileSync(0, 'utf8'));
const danger = dangerIn(tool_input.command, cwd.replaceAll('\\', '/'));
if (danger) {
  console.error(`This command is blocked: ${danger}. If it is really needed, ask the user to run it.`);
  process.exit(2);
}
