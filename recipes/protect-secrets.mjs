// PreToolUse hook: keeps Claude from reading secrets with its file tools and with ordinary commands.
// It sees only the paths that a call names: a search of a whole folder or a script gets past it.
import { readFileSync } from 'node:fs';

// Each is matched against whole segments of the path. * stands for any text in a segment, and ! makes an exception.
const SECRETS = ['.env'];

// The programs that show or copy a file, each with the way to find the files among its arguments.
const READERS = [
  [/^(cat|tac|nl|head|tail|less|more|bat|batcat|view|vim?|nano|source|\.)$/, everyFile],
  [/^(sort|uniq|cut|paste|join|comm|rev|fold|fmt|pr|column|expand|cmp|iconv)$/, everyFile],
  [/^(base32|base64|xxd|od|hexdump|strings|tar|7z|gzip|bzip2|xz|zcat)$/, everyFile],
  [/^(get-content|gc|type|import-csv|ipcsv|format-hex|fhx|compress-archive)$/, everyFile],
  [/io\.file\]::(read|open)/, args => args.slice(0, 1)],
  [/^openssl$/, args => (/^(rsa|ec|pkey|pkcs\d+|enc|base64)$/.test(args[0]) ? valuesOf(args, /^-in$/) : [])],
  [/^s?diff$/, args => operands(args, /^(-x|--exclude)$/)],
  [/^zip$/, args => operands(args.includes('-x') ? args.slice(0, args.indexOf('-x')) : args)],
  [/^([ef]?grep|git grep|ag|ack)$/, args => searched(args, GREP_OPTION)],
  [/^rg$/, args => searched(args, RG_OPTION)],
  [/^(select-string|sls)$/, args => searched(args, /^-(Pattern|(Literal)?Path|Exclude)$/)],
  [/^findstr$/, args => args.filter(arg => !/^\/[abd-z]$/i.test(arg)).slice(1)],
  [/^(sed|perl)$/, args => (editsInPlace(args) ? [] : filesAfterPattern(args, /^(-[a-z]*e|--expression)$/))],
  [/^[gm]?awk$/, args => operands(args, /^-[vF]$/).slice(1)],
  [/^[jy]q$/, filesAfterFilter],
  [/^(cp|mv|ln|install|scp|rsync|copy-item|copy|cpi|move-item|move|mi)$/, copiedIntoTheOpen],
  [/^git (show|diff|blame|cat-file)$/, args => (has(args, GIT_SUMMARY) && !has(args, GIT_PATCH) ? [] : gitPaths(args))],
  [/^git log$/, args => (has(args, GIT_PATCH) ? operands(args, /^(-[SG]|--grep)$/) : [])],
  [/^dd$/, args => valuesOf(args, /^if$/)],
  [/^(curl|wget)$/, uploads],
  [/^(python[\d.]*|node|bun|ruby|php)$/, openedByCode],
];

// The options that take a value.
const GREP_OPTION = /^(-[inrE]*[ABCem]|--(regexp|include|exclude(-dir)?|max-\w+))$/;
const RG_OPTION = /^(-[in]*[ABCMTegjmrt]|--(regexp|i?glob|type(-not)?|max-\w+|(\w+-)?context|color|sort|replace))$/;
// With these, a search says only whether, how often or in which files it finds something.
const NO_LINES = /^(-[inrsvwxEFIPR]*[qlc][inrsvwxEFIPR]*|-Quiet|--(quiet|count|files(-with.*)?))$/;
const GIT_SUMMARY = /^--((num|short)?stat|name-(only|status)|quiet)$/;
const GIT_PATCH = /^(-p|--patch)$/;

const has = (args, option) => args.some(arg => option.test(arg));
const searched = (args, valued) => (has(args, NO_LINES) ? [] : filesAfterPattern(args, valued));

function everyFile(args) {
  return operands(args, /^--exclude$/);
}

/** The first operand is a pattern or a program, unless an option gave that. */
function filesAfterPattern(args, valued) {
  const options = args.map(arg => arg.split('=')[0]).filter(arg => valued.test(arg));
  const files = operands(args, valued).slice(has(options, /^(-[a-z]*e|--regexp|--expression|-Pattern)$/) ? 0 : 1);
  const chosen = valuesOf(args, /^(--include|-g|--i?glob|-f|--file|-(Literal)?Path)$/);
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

/** A copy under another secret's name, such as .env.bak, is guarded in its turn. */
function copiedIntoTheOpen(args, command) {
  return copiesBy(command).flatMap(({ from, to, leaves }) => (leaves || !firstCovered([to], SECRETS) ? from : []));
}

function uploads(args) {
  const afterAt = args.flatMap(arg => /(?:^|^-d|=)@(.+)/.exec(arg)?.[1] ?? []);
  return [...afterAt, ...valuesOf(args, /^(-T|--upload-file|--post-file)$/)];
}

function openedByCode(args, command) {
  const code = [...args, ...inputOf(command)].join('\n');
  const calls = [
    /\b(?:open|read\w{0,12}|Bun\.file|file_get_contents|dotenv_values)\(\s*['"]([^'"]+)['"](?!,\s*(mode=)?['"][wa]b?['"])/g,
    /\bPath\(['"]([^'"]+)['"]\)(?!\.(exists|is_|write_|touch))/g,
  ];
  return calls.flatMap(call => [...code.matchAll(call)].map(match => match[1]));
}

function readBy(command) {
  const filesIn = READERS.find(([program]) => program.test(command.program))?.[1];
  return pathsOf([...command.reads, ...(filesIn?.(command.args, command) ?? [])], command);
}

import { commandsIn, inputOf, operands, valuesOf } from './parts/commands.mjs';
import { pathsOf } from './parts/paths.mjs';
import { copiesBy, editsInPlace, firstCovered } from './parts/patterns.mjs';

const call = JSON.parse(readFileSync(0, 'utf8'));
const { file_path = '', path = '', glob = '' } = call.tool_input;
// Grep takes several globs, with spaces or commas between them.
const globs = glob.split(/\s|,(?![^{]*\})/).filter(one => !one.startsWith('!'));
const opened = pathsOf([file_path, path, ...globs], call);
const secret = firstCovered([...opened, ...commandsIn(call).flatMap(readBy)], SECRETS);
if (secret) {
  console.error(`${secret.path} may hold secrets (${secret.pattern}). Ask the user for what you need to know from it.`);
  process.exit(2);
}
