// The files whose contents a command shows or copies.
import type { Facts } from '../facts';
import { entryFor, has, isOneOf, operands, valuesOf, type ByProgram, type Command } from '../shell/command';
import { codeOf, namedIn, RUNS_CODE } from '../shell/inline-code';
import { accessesTo, COPIES, copiesBy, editsInPlace, MOVES, notExcluded, type Access } from './access';

// The options that take a value.
const GREP_OPTION = /^(-[inrE]*[ABCefm]|--(regexp|file|include|exclude(-dir)?|max-\w+))$/;
const RG_OPTION =
  /^(-[in]*[ABCMTefgjmrt]|--(regexp|file|i?glob|type(-not)?|max-\w+|(\w+-)?context|color|sort|replace))$/;
/** With these, a search says only whether, how often or in which files it finds something. */
const NO_LINES = /^(-[inrsvwxEFIPR]*[qlc][inrsvwxEFIPR]*|-Quiet|--(quiet|count|files(-with.*)?))$/;
const GIT_SUMMARY = /^--((num|short)?stat|name-(only|status)|quiet)$/;
const GIT_PATCH = /^(-p|--patch)$/;
const OPENING_CALLS = [
  /\b(?:open|read\w{0,12}|Bun\.file|file_get_contents|dotenv_values)\(\s*'([^']+)'(?!,\s*(mode=)?'[wa]b?')/g,
  /\bPath\('([^']+)'\)(?!\.(exists|is_|write_|touch))/g,
];

const everyFile = (args: string[]) => operands(notExcluded(args), /^(--exclude|-DestinationPath)$/);
const searched = (args: string[], valued: RegExp) => (has(args, NO_LINES) ? [] : filesAfterPattern(args, valued));

/** The first operand is a pattern or a program, unless an option gave that. */
function filesAfterPattern(args: string[], valued: RegExp): string[] {
  const options = args.map(arg => arg.replace(/=.*/s, '')).filter(arg => valued.test(arg));
  const isGiven = has(options, /^(-[a-z]*[ef]|--regexp|--file|--expression|-Pattern)$/);
  const chosen = valuesOf(args, /^(--include|-g|--i?glob|-f|--file|-(Literal)?Path)$/);
  return [...operands(args, valued).slice(isGiven ? 0 : 1), ...chosen.filter(name => !name.startsWith('!'))];
}

/** As in HEAD:.env. A path that starts with :! is left out of the output. */
const gitPaths = (args: string[]) =>
  operands(args).flatMap(arg => (/^:([!^]|\(exclude)/.test(arg) ? [] : arg.replace(/^[^:]*:/, '')));

function filesAfterFilter(args: string[]): string[] {
  const isVariable = (at: number) => [1, 2].some(back => /^--arg(json)?$/.test(args[at - back] ?? ''));
  const others = args.filter((arg, at) => !isVariable(at) && !/^(ea?|eval(-all)?)$/.test(arg));
  return operands(others, /^(-[opI]|--indent)$/).slice(1);
}

function uploads(args: string[]): string[] {
  const named = args.flatMap(arg => /(?:^|^-d|=)[@<](.+)|^file:\/\/(.+)/.exec(arg)?.slice(1).join('') ?? []);
  return [...named, ...valuesOf(args, /^(-T|--upload-file|--post-file|-InFile)$/)];
}

const READERS: ByProgram<(args: string[], command: Command, facts: Facts) => string[]> = [
  ['head|tail', args => operands(args, /^(-[nc]|--lines|--bytes)$/)],
  ['cat|tac|nl|less|more|most|bat|batcat|view|vi|vim|nvi|nvim|nano|emacs|ed|ex', everyFile],
  ['sort|uniq|cut|paste|join|comm|rev|fold|fmt|pr|column|expand|unexpand|cmp|iconv|shuf|split|look', everyFile],
  ['base32|base64|basenc|xxd|od|hexdump|hd|strings|tar|7z|gzip|bzip2|xz|zstd|zcat|bzcat|xzcat', everyFile],
  ['get-content|import-csv|format-hex|compress-archive', everyFile],
  ['source|.', args => args.slice(0, 1)],
  ['sh|bash|zsh', args => (has(args, '-c') ? [] : operands(args).slice(0, 1))],
  ['openssl', args => (/^(rsa|ec|pkey|pkcs\d+|enc|base64)$/.test(args[0] ?? '') ? valuesOf(args, /^-in$/) : [])],
  ['diff|sdiff|colordiff|vimdiff', args => operands(args, /^(-x|--exclude)$/)],
  ['zip', args => operands(args.includes('-x') ? args.slice(0, args.indexOf('-x')) : args)],
  ['grep|egrep|fgrep|zgrep|git grep|ag|ack', args => searched(args, GREP_OPTION)],
  ['rg', args => searched(args, RG_OPTION)],
  ['select-string', args => searched(args, /^-(Pattern|(Literal)?Path|Exclude)$/)],
  ['findstr', args => args.filter(arg => !/^\/[abd-z]$/i.test(arg)).slice(1)],
  ['sed|gsed|perl', args => (editsInPlace(args) ? [] : filesAfterPattern(args, /^(-[a-z]*e|-f|--expression)$/))],
  ['awk|gawk|mawk|nawk', args => filesAfterPattern(args, /^-[vFf]$/)],
  ['jq|yq', filesAfterFilter],
  ['xargs', args => valuesOf(args.slice(0, 2), /^(-a|--arg-file)$/)],
  [
    'git show|git diff|git blame|git cat-file',
    args => (has(args, GIT_SUMMARY) && !has(args, GIT_PATCH) ? [] : gitPaths(args)),
  ],
  ['git log', args => (has(args, GIT_PATCH) ? operands(args, /^(-[SG]|--grep)$/) : [])],
  ['dd', args => valuesOf(args, /^if$/)],
  ['curl|wget|invoke-webrequest', uploads],
  ['docker|podman|kubectl', args => (args[0] === 'cp' ? gitPaths(args).slice(1, 2) : [])],
  ['gh', args => (args[0] === 'gist' ? operands(args).slice(2) : valuesOf(args, /^--body-file$/))],
];

export function readsOf(command: Command, facts: Facts): Access[] {
  const { program, args } = command;
  const named = entryFor(READERS, command)?.(args, command, facts) ?? [];
  const opened = isOneOf(RUNS_CODE, program) ? namedIn(codeOf(command, facts), OPENING_CALLS) : [];
  const copies = isOneOf(COPIES, program) || isOneOf(MOVES, program) ? copiesBy(command, facts) : [];
  return [
    ...command.reads.map(path => ({ path })),
    ...accessesTo([...named, ...opened], command, facts, { reach: 'searched' }),
    ...copies.map(({ from, to }): Access => ({ path: from, copy: to, reach: 'searched' })),
  ];
}
