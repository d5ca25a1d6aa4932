// PreToolUse hook: keeps Claude from changing some files with its edit tools and with ordinary commands.
// It sees only the paths that a call names: a variable, a script or a package manager gets past it.
import { readFileSync } from 'node:fs';

// Each is matched against whole segments of the path. * stands for any text in a segment, and ! makes an exception.
const PROTECTED = ['.env'];

// The programs that change a file, each with the way to find the files among its arguments.
const WRITERS = [
  [/^(tee|sponge|truncate|touch|rm|unlink|shred)$/, args => operands(args)],
  [/^(remove-item|ri|del|erase|rd|rmdir|clear-content|clc|rename-item|ren|rni)$/, args => operands(args)],
  [/^(set-content|add-content|ac|out-file|tee-object|new-item|ni)$/, firstPath],
  [/^(cp|ln|install|rsync|copy-item|copy|cpi)$/, destinations],
  [/^(mv|git mv|move-item|move|mi)$/, (args, command) => [...operands(args), ...destinations(args, command)]],
  [/^(sed|perl)$/, editedInPlace],
  [/^git (rm|restore|checkout)$/, args => (args.some(arg => /^--(cached|staged)$/.test(arg)) ? [] : operands(args))],
  [/^dd$/, args => valuesOf(args, /^of$/)],
  [/^(curl|wget|sort|invoke-webrequest|iwr)$/, args => valuesOf(args, /^(-[a-z]*o|--output(-document)?|-outfile)$/i)],
  [/^(python[\d.]*|node|ruby|php)$/, writtenByCode],
];

function firstPath(args) {
  const paths = valuesOf(args, /^-((literal|file)?path|name)$/i);
  return paths.length > 0 ? paths : operands(args, /^-(value|inputobject)$/i).slice(0, 1);
}

/** The target may be a folder, in which each file keeps its name. */
function destinations(args, { cwd }) {
  const option = /^(-t|--target-directory|-destination)$/i;
  const files = operands(args, option);
  const target = valuesOf(args, option)[0] ?? files.pop();
  if (!target) return [];
  const intoFolder = /[\\/]$/.test(target) || isFolder(pathOf(target, cwd));
  return [target, ...(intoFolder ? files.map(file => `${target}/${file.split(/[\\/]/).at(-1)}`) : [])];
}

function editedInPlace(args) {
  if (!args.some(arg => /^(-[a-zA-Z]*i|--in-place)/.test(arg))) return [];
  const script = /^(-[a-z]*e|-f|--expression)$/;
  return operands(args, script).slice(valuesOf(args, script).length > 0 ? 0 : 1);
}

function writtenByCode(args, command) {
  const code = [...args, ...inputOf(command)].join('\n');
  const calls = [/\b(?:write|append)\w{0,12}\(\s*['"]([^'"]+)/g, /\bopen\(\s*['"]([^'"]+)['"],\s*['"][wa]/g];
  return calls.flatMap(call => [...code.matchAll(call)].map(match => match[1]));
}

function changedBy(command) {
  const filesIn = WRITERS.find(([program]) => program.test(command.program))?.[1];
  return [...command.writes, ...(filesIn?.(command.args, command) ?? [])].map(file => pathOf(file, command.cwd));
}

import { commandsIn, inputOf, operands, pathOf, valuesOf } from './parts/commands.mjs';
import { firstCovered, isFolder } from './parts/patterns.mjs';

const call = JSON.parse(readFileSync(0, 'utf8'));
const edited = call.tool_input.file_path ?? call.tool_input.notebook_path;
const found = firstCovered(edited ? [pathOf(edited, call.cwd)] : commandsIn(call).flatMap(changedBy), PROTECTED);
if (found) {
  console.error(`${found.path} is protected (${found.pattern}). If it must change, ask the user to edit it.`);
  process.exit(2);
}
