// PreToolUse hook: keeps Claude from reading secrets with its file tools and with ordinary commands.
// It sees only the paths that a call names: a search of a whole folder, a variable or a script gets past it.
import { readFileSync } from 'node:fs';

// Each is matched against whole segments of the path. * stands for any text in a segment, and ! makes an exception.
const SECRETS = ['.env'];

// The programs that show or copy a file, each with the way to find the files among its arguments.
const READERS = [
  [/^(cat|tac|nl|head|tail|less|more|bat|view|vim?|nano|source|\.)$/, everyFile],
  [/^(sort|uniq|cut|paste|join|comm|rev|fold|fmt|pr|column|expand|cmp|iconv)$/, everyFile],
  [/^(base32|base64|xxd|od|hexdump|strings|openssl|tar|7z|gzip|bzip2|xz|zcat)$/, everyFile],
  [/^(get-content|gc|type|import-csv|ipcsv|format-hex|fhx|compress-archive)$/, everyFile],
  [/^s?diff$/, args => operands(args, /^(-x|--exclude)$/)],
  [/^zip$/, args => operands(args.includes('-x') ? args.slice(0, args.indexOf('-x')) : args)],
  [/^([ef]?grep|git grep|rg|ag|ack|sed|select-string|sls|findstr)$/, filesAfterPattern],
  [/^[gm]?awk$/, args => operands(args, /^-[vF]$/).slice(1)],
  [/^[jy]q$/, filesAfterFilter],
  [/^(cp|mv|ln|install|scp|rsync|copy-item|copy|cpi|move-item|move|mi)$/, sources],
  [/^git (show|diff|blame|cat-file)$/, gitPaths],
  [/^git log$/, args => (args.some(arg => /^(-p|--patch)$/.test(arg)) ? operands(args, /^(-[SG]|--grep)$/) : [])],
  [/^dd$/, args => valuesOf(args, /^if$/)],
  [/^(curl|wget)$/, uploads],
  [/^(python[\d.]*|node|ruby|perl|php)$/, openedByCode],
];

function everyFile(args) {
  return operands(args, /^(--exclude|-out|-keyout)$/);
}

/** The first operand is a pattern or a program, unless an option gave that. */
function filesAfterPattern(args) {
  if (args.includes('--files')) return [];
  const patternOption = /^(-e|--regexp|--expression|-pattern)$/i;
  const valued = /^(-[ABCemgt]|--(regexp|expression|glob|type|include|exclude(-dir)?|max-\w+)|-[Pp]attern|-Exclude)$/;
  const files = operands(args, valued).slice(valuesOf(args, patternOption).length > 0 ? 0 : 1);
  const chosen = valuesOf(args, /^(--include|-g|--glob|-f|--file|-(literal)?path)$/i);
  return [...files, ...chosen.filter(name => !name.startsWith('!'))];
}

/** As in HEAD:.env. A path that starts with :! is left out of the output. */
function gitPaths(args) {
  return operands(args).flatMap(arg => (/^:([!^]|\(exclude)/.test(arg) ? [] : arg.replace(/^[^:]*:/, '')));
}

function filesAfterFilter(args) {
  const isVariable = index => [1, 2].some(back => /^--arg(json)?$/.test(args[index - back]));
  const others = args.filter((arg, index) => !isVariable(index) && !/^(ea?|eval(-all)?)$/.test(arg));
  return operands(others, /^(-[opI]|--indent)$/).slice(1);
}

function sources(args) {
  const files = operands(args, /^(-[et]|-destination|--exclude)$/i);
  const keyFiles = args.some(arg => /:/.test(arg)) ? valuesOf(args, /^-i$/) : [];
  const targetIsNamed = valuesOf(args, /^(-t|--target-directory|-destination)$/i).length > 0;
  return (targetIsNamed ? files : files.slice(0, -1)).filter(file => !keyFiles.includes(file));
}

function uploads(args) {
  const afterAt = args.flatMap(arg => /(?:^|^-d|=)@(.+)/.exec(arg)?.[1] ?? []);
  return [...afterAt, ...valuesOf(args, /^(-T|--upload-file|--post-file)$/)];
}

function openedByCode(args, command) {
  const code = [...args, ...inputOf(command)].join('\n');
  const opening = /\b(?:open|read\w{0,12}|Path|file_get_contents)\(\s*['"]([^'"]+)['"](?!,\s*['"][wa]b?['"])/g;
  return [...code.matchAll(opening)].map(match => match[1]);
}

function readBy(command) {
  const filesIn = READERS.find(([program]) => program.test(command.program))?.[1];
  return [...command.reads, ...(filesIn?.(command.args, command) ?? [])].map(file => pathOf(file, command.cwd));
}

import { commandsIn, inputOf, operands, pathOf, valuesOf } from './parts/commands.mjs';
import { firstCovered } from './parts/patterns.mjs';

const call = JSON.parse(readFileSync(0, 'utf8'));
const { file_path, path, glob } = call.tool_input;
const opened = [file_path, path, glob]
  .filter(file => file && !file.startsWith('!'))
  .map(file => pathOf(file, call.cwd));
const secret = firstCovered([...opened, ...commandsIn(call).flatMap(readBy)], SECRETS);
if (secret) {
  console.error(`${secret.path} may hold secrets (${secret.pattern}). Ask the user for what you need to know from it.`);
  process.exit(2);
}
