// PreToolUse hook: keeps Claude from changing some files with its edit tools and with ordinary commands.
// It sees only the paths that a call names: a script or a package manager gets past it.
import { readFileSync } from 'node:fs';

// Each is matched against whole segments of the path. * stands for any text in a segment, and ! makes an exception.
const PROTECTED = ['.env'];

// The programs that change a file, each with the way to find the files among its arguments.
const WRITERS = [
  [/^(tee|sponge|truncate|touch|rm|unlink|shred|trash|rimraf)$/, args => operands(args)],
  [/^find$/, args => (args.includes('-delete') ? soughtBy(args) : [])],
  [/^(remove-item|ri|del|erase|rd|rmdir|clear-content|clc|rename-item|ren|rni)$/, notExcluded],
  [/io\.file\]::(write|append|delete)/, args => args.slice(0, 1)],
  [/^(set-content|add-content|ac|out-file|tee-object|new-item|ni)$/, firstPath],
  [/^(cp|ln|install|rsync|copy-item|copy|cpi)$/, (args, command) => copiesBy(command).map(({ to }) => to)],
  [/^(mv|git mv|move-item|move|mi)$/, (args, command) => copiesBy(command).flatMap(({ from, to }) => [from, to])],
  [/^(sed|perl)$/, editedInPlace],
  [/^git (rm|restore|checkout)$/, inWorkingTree],
  [/^dd$/, args => valuesOf(args, /^of$/)],
  [/^(curl|wget|sort|invoke-webrequest|iwr)$/, args => valuesOf(args, /^(-[a-z]*o|--output(-document)?|-outfile)$/i)],
  [/^(python[\d.]*|node|ruby|php)$/, writtenByCode],
];

/** PowerShell's -Exclude takes a list, which runs to the next parameter. */
function notExcluded(args) {
  let parameter;
  return args.filter(arg => {
    if (arg.startsWith('-')) parameter = arg;
    return arg !== parameter && parameter !== '-Exclude';
  });
}

function inWorkingTree(args) {
  const has = option => args.some(arg => option.test(arg));
  return has(/^(-S|--cached|--staged)$/) && !has(/^(-W|--worktree)$/) ? [] : operands(args, /^-[bB]$/);
}

function firstPath(args) {
  const paths = valuesOf(args, /^-((literal|file)?path|name)$/i);
  return paths.length > 0 ? paths : operands(args, /^-(value|inputobject)$/i).slice(0, 1);
}

function editedInPlace(args) {
  if (!editsInPlace(args)) return [];
  const script = /^(-[a-z]*e|-f|--expression)$/;
  return operands(args, script).slice(valuesOf(args, script).length > 0 ? 0 : 1);
}

function writtenByCode(args, command) {
  const code = [...args, ...inputOf(command)].join('\n');
  const calls = [
    /\b(?:(?:write|append)File\w*|File\.write|file_put_contents|unlink\w*|rmSync|os\.remove)\(\s*['"]([^'"]+)/g,
    /\bopen\(\s*['"]([^'"]+)['"],\s*(?:mode=)?['"][wa]/g,
    /\bPath\(['"]([^'"]+)['"]\)\.(?:write_|unlink)/g,
  ];
  return calls.flatMap(call => [...code.matchAll(call)].map(match => match[1]));
}

function changedBy(command) {
  const filesIn = WRITERS.find(([program]) => program.test(command.program))?.[1];
  return pathsOf([...command.writes, ...(filesIn?.(command.args, command) ?? [])], command);
}

import { commandsIn, inputOf, operands, soughtBy, valuesOf } from './parts/commands.mjs';
import { pathOf, pathsOf } from './parts/paths.mjs';
import { copiesBy, editsInPlace, firstCovered } from './parts/patterns.mjs';

const call = JSON.parse(readFileSync(0, 'utf8'));
const edited = call.tool_input.file_path ?? call.tool_input.notebook_path;
const found = firstCovered(edited ? [pathOf(edited, call.cwd)] : commandsIn(call).flatMap(changedBy), PROTECTED);
if (found) {
  console.error(`${found.path} is protected (${found.pattern}). If it must change, ask the user to edit it.`);
  process.exit(2);
}
