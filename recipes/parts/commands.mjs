import { cmdletArguments } from './cmdlets.mjs';
import { expansionsOf, keyOf, pathOf, WINDOWS_FOLDERS } from './paths.mjs';
import { joinedPath, parse } from './syntax.mjs';

// Finding the programs that a command line would start.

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
  [/^(npx|bunx)$/, undefined, 0],
  [/^ssh$/, undefined, 1],
];
const RUNNER_OPTION = /^(-[cenpuw]|--(with|python|env|env-file|user|workdir|container|namespace))$/;
const SETTING = /^(\w+=|-|\d[\d.]*[smhd]?$)/;
// In PowerShell, these take their files from a pipe.
const TAKES_FILES = /^(get-content|gc|cat|type|select-string|sls|remove-item|ri|rm|del)$/;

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

const nameOf = (word = '') =>
  word
    .toLowerCase()
    .split(/[\\/]/)
    .at(-1)
    .replace(/\.exe$/, '');

/** Leaves out what stands before the program, as in `A=1 sudo -u root rm` or PowerShell's `$text = cat`. */
function unwrapped(words) {
  if (words[0] === 'command' && /^-[vV]$/.test(words[1])) return [];
  let valued;
  for (let index = /^(=|in)$/.test(words[1]) ? 2 : 0; index < words.length; index++) {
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
export function soughtBy(args) {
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

/** The files that a listing names, as far as the line shows them. */
function listedBy({ program, args }) {
  if (program === 'find') return soughtBy(args);
  if (!/^(ls|get-childitem|gci|dir|get-item|gi)$/.test(program)) return [];
  const names = valuesOf(args, /^-(filter|include)$/i);
  const places = operands(args, /^-(filter|include|exclude|depth)$/i);
  return names.length > 0 ? names.map(name => `${places[0] ?? '.'}/${name}`) : places;
}

/** The arguments that come through a pipe. */
function pipedTo(command, powershell) {
  const listed = listedBy(programOf(command.from?.words));
  if (powershell) return TAKES_FILES.test(programOf(command.words).program) ? listed : [];
  if (!command.words.includes('xargs')) return [];
  return listed.length > 0 ? listed : inputOf(command).flatMap(text => text.match(/\S+/g) ?? []);
}

/** The variables that `a=b`, `for a in b c` or PowerShell's `$a = b` sets, each with its values. */
function assignedBy(allWords, powershell) {
  const words = allWords.filter(word => !/^(do|then|else|export|local)$/.test(word));
  const [first = '', second, ...rest] = words;
  if (powershell && second === '=') return [[first.slice(1), [rest.length === 1 ? rest[0] : joinedPath(rest)]]];
  if (first === 'for' && rest[0] === 'in') return [[second, rest.slice(1)]];
  const pairs = words.map(word => /^(\w+)=(.*)/.exec(word));
  return pairs.every(Boolean) ? pairs.map(([, name, value]) => [name, [value]]) : [];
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

function* walk(list, powershell, start, variables) {
  let cwd = start;
  for (const item of list) {
    if (Array.isArray(item)) {
      yield* walk(item, powershell, cwd, variables);
      continue;
    }
    const words = [...(powershell ? item.words.flatMap(spacedOut) : item.words), ...pipedTo(item, powershell)];
    const command = { ...item, ...programOf(words), powershell, cwd, variables };
    if (powershell) command.args = cmdletArguments(command.program, command.args);
    yield command;
    yield* walk(...startedBy(command), cwd, variables);
    for (const [name, values] of assignedBy(words, powershell))
      variables = new Map(variables).set(
        keyOf(name, command),
        values.flatMap(value => expansionsOf(value, command)),
      );
    if (/^(popd|pop-location)$/.test(command.program)) cwd = start;
    if (/^(cd|pushd|chdir|sl|set-location|push-location)$/.test(command.program))
      cwd = command.args.includes('-')
        ? start
        : pathOf(expansionsOf(operands(command.args)[0] ?? '~', command)[0] ?? '', cwd);
  }
}

/** Every command of a Bash or PowerShell call: its `program` in lower case, `args`, redirections and folder. */
export function commandsIn({ tool_name, tool_input, cwd }) {
  const powershell = tool_name === 'PowerShell';
  return [
    ...walk(parse(tool_input.command ?? '', powershell), powershell, cwd, new Map(Object.entries(WINDOWS_FOLDERS))),
  ];
}
