import { homedir } from 'node:os';
import { posix } from 'node:path';
import { cmdletArguments } from './cmdlets.mjs';
import { parse } from './syntax.mjs';

// Finding the programs that a command line would start, and the paths that it names.

// These start the command that follows them. Each has its options that take a value.
const WRAPPERS = [
  [/^(sudo|doas)$/, /^(-[a-zA-Z]*[ugpCD]|--user|--group)$/],
  [/^env$/, /^(-[uC]|--unset|--chdir)$/],
  [/^timeout$/, /^(-[sk]|--signal|--kill-after)$/],
  [/^xargs$/, /^-[adEILnPs]$/],
  [/^(command|builtin|exec|time|nice|ionice|nohup|setsid|stdbuf|busybox|watch|wsl)$/],
  [/^([!{]|if|then|elif|else|do|while|until)$/],
];
// These start a command in another place: the word that says so, and how many operands then name the place.
const RUNNERS = [
  [/^(uv|poetry|pipenv|pdm)$/, 'run', 0],
  [/^(docker(-compose)?|podman|kubectl)$/, 'exec', 1],
  [/^git submodule$/, 'foreach', 0],
  [/^ssh$/, undefined, 1],
];
const RUNNER_OPTION = /^(-[cenpuw]|--(with|python|env|env-file|user|workdir|container|namespace))$/;
const SETTING = /^(\w+=|-|\d[\d.]*[smhd]?$)/;
const HOME_VARIABLE = /^(~|\$(env:)?(HOME|USERPROFILE)|\$\{(env:)?(HOME|USERPROFILE)(:\?)?\}|%USERPROFILE%)(?=\/|$)/i;
const DRIVE = /^(\/\/\?\/)?[a-z]:/i;
const GIT_BASH_DRIVE = /^(\/cygdrive|\/mnt)?\/[a-z](?=\/|$)/i;

/** A whole path with forward slashes and no drive, so that C:\Users and /c/Users are the same on any platform. */
export function pathOf(word, cwd) {
  const slashed = text => text.replaceAll('\\', '/');
  const path = slashed(word)
    .replace(HOME_VARIABLE, () => slashed(homedir()))
    .replace(/^\$\{?PWD\}?(?=\/|$)/i, '.');
  const onWindows = DRIVE.test(slashed(homedir()));
  const driveless = (onWindows ? path.replace(GIT_BASH_DRIVE, '/') : path).replace(DRIVE, '/');
  return posix.resolve('/', cwd ? pathOf(cwd) : '', driveless);
}

/** The arguments that are neither options nor the values of the options in `valued`. */
export const operands = (args, valued) =>
  args.filter((arg, index) => !arg.startsWith('-') && !valued?.test(args[index - 1] ?? ''));

/** The values of an option, written as `--name value` or `--name=value`. */
export const valuesOf = (args, option) =>
  args.flatMap((arg, index) => {
    const [name, ...value] = arg.split('=');
    if (!option.test(name)) return [];
    return value.length > 0 ? [value.join('=')] : args.slice(index + 1, index + 2);
  });

/** The texts that a command is handed by a here-document or, as far as the line shows them, through a pipe. */
export function inputOf({ input, from }) {
  const texts = [input];
  for (let source = from; source; source = source.from) {
    const { program, args } = programOf(source.words);
    const printed = /^(echo|printf|write-output)$/.test(program) ? operands(args).join(' ') : '';
    // In PowerShell, a string by itself is printed.
    const alone = source.words.length === 1 ? source.words[0] : '';
    texts.push(source.input, printed.replaceAll('\\n', '\n'), alone);
  }
  return texts.filter(Boolean);
}

const nameOf = (word = '') => posix.basename(word.replaceAll('\\', '/').toLowerCase(), '.exe');

/** Leaves out what stands before the program, as in `A=1 sudo -u root rm` or PowerShell's `$text = cat`. */
function unwrapped(words) {
  if (words[0] === 'command' && /^-[vV]$/.test(words[1])) return [];
  let valued;
  for (let index = words[1] === '=' ? 2 : 0; index < words.length; index++) {
    const wrapper = WRAPPERS.find(([name]) => name.test(nameOf(words[index])));
    if (valued?.test(words[index])) index++;
    else if (SETTING.test(words[index])) continue;
    else if (wrapper) valued = wrapper[1];
    else return words.slice(index);
  }
  return [];
}

/** Git's subcommand becomes part of the program's name, as in "git push". */
export function programOf(words = []) {
  const [first, ...args] = unwrapped(words);
  const program = nameOf(first);
  // On macOS, sed -i is followed by an empty word.
  if (program === 'sed') return { program, args: args.filter((arg, index) => arg || args[index - 1] !== '-i') };
  if (program !== 'git') return { program, args };
  const [subcommand] = operands(args, /^(-[cC]|--git-dir|--work-tree|--namespace)$/);
  return { program: `git ${subcommand}`, args: args.slice(args.indexOf(subcommand) + 1) };
}

/** What `find` looks for by name, each as a path with wildcards. */
function soughtBy(args) {
  const isLeftOut = index => /^(!|-not)$/.test(args[index - 2]) || args[index + 1] === '-prune';
  const names = args.filter((_, index) => /^-i?name$/.test(args[index - 1]) && !isLeftOut(index));
  return names.map(name => `${args[0].replace(/^[-!].*/, '.')}/${name}`);
}

/** The command that one of the RUNNERS is given. */
function handedOn({ program, args }) {
  const [, keyword, places] = RUNNERS.find(([name]) => name.test(program)) ?? [];
  if (places === undefined || (keyword && !args.includes(keyword))) return [];
  const rest = args.slice(args.indexOf(keyword) + 1);
  const valued = program === 'ssh' ? /^-[bcDEFiJLlopR]$/ : RUNNER_OPTION;
  const starts = [...rest.keys()].filter(at => !rest[at].startsWith('-') && !valued.test(rest[at - 1]));
  return rest.slice(starts[places] ?? rest.length);
}

/** The arguments that xargs adds, as far as the line shows them. */
function addedByXargs(command) {
  if (!command.words.includes('xargs')) return [];
  const { program, args } = programOf(command.from?.words);
  return program === 'find' ? soughtBy(args) : inputOf(command).flatMap(text => text.match(/\S+/g) ?? []);
}

/** The commands that this one starts in its turn, as `bash -c` and `find -exec` do. */
function startedBy(command) {
  const { program, args, powershell } = command;
  const after = option =>
    args.some(arg => option.test(arg)) ? args.slice(args.findIndex(arg => option.test(arg)) + 1) : [];
  const code = words => words.join(' ') || inputOf(command).join('\n');
  if (/^((ba|da|k|z|fi)?sh|su)$/.test(program))
    return [parse(code(operands(after(/^-[a-z]*c[a-z]*$/)).slice(0, 1))), false];
  if (/^(pwsh|powershell|cmd)$/.test(program)) {
    const words = after(/^(-c(om\w*)?|\/+[ck])$/i);
    return [parse(code(words.length > 0 ? words : operands(args)), true), true];
  }
  if (/^(eval|iex|invoke-expression)$/.test(program)) return [parse(code(args), powershell), powershell];
  const found = () => after(/^-(exec|ok)(dir)?$/).flatMap(word => (word === '{}' ? soughtBy(args) : word));
  const words = program === 'find' ? found() : handedOn(command);
  if (/^(ssh|git submodule)$/.test(program) && /\s/.test(words[0])) return [parse(words.join(' ')), false];
  return [words.length > 0 ? [{ ...command, words, reads: [], writes: [] }] : [], powershell];
}

/** PowerShell takes -Path:a for -Path a, a long dash for a hyphen, and $a=cat for $a = cat. */
const spacedOut = word =>
  word
    .replace(/^[\u2013-\u2015]/, '-')
    .split(/(?<=^-\w{1,20}):|(?<=^\$\w{1,40})(=)/)
    .filter(Boolean);

function* walk(list, powershell, start) {
  let cwd = start;
  for (const item of list) {
    if (Array.isArray(item)) {
      yield* walk(item, powershell, cwd);
      continue;
    }
    const words = powershell ? item.words.flatMap(spacedOut) : [...item.words, ...addedByXargs(item)];
    const command = { ...item, ...programOf(words), powershell, cwd };
    if (powershell) command.args = cmdletArguments(command.program, command.args);
    yield command;
    yield* walk(...startedBy(command), cwd);
    if (/^(popd|pop-location)$/.test(command.program)) cwd = start;
    if (/^(cd|pushd|chdir|sl|set-location|push-location)$/.test(command.program))
      cwd = command.args.includes('-') ? start : pathOf(operands(command.args)[0] ?? '~', cwd);
  }
}

/** Every command of a Bash or PowerShell call: its `program` in lower case, `args`, redirections and folder. */
export function commandsIn({ tool_name, tool_input, cwd }) {
  const powershell = tool_name === 'PowerShell';
  return [...walk(parse(tool_input.command ?? '', powershell), powershell, cwd)];
}
