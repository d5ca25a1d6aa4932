// The files that a command creates, changes or removes, with the text that it writes where the call shows it.
import { folderOf, isInside, pathFrom } from '../../paths';
import { pathOf, type Facts } from '../facts';
import { entryFor, has, isOneOf, operands, valuesOf, type ByProgram, type Command } from '../shell/command';
import { codeOf, decoded, namedIn, RUNS_CODE } from '../shell/inline-code';
import { inputOf, listedBy, printedBy } from '../shell/output';
import { accessesTo, COPIES, copiesBy, editsInPlace, MOVES, notExcluded, type Access } from './access';
import type { TextByNow } from './earlier-text';
import { partAbout, textsOfCode } from './written-text';

type Writer = (command: Command, facts: Facts, textByNow: TextByNow) => Access[];

const WRITING_CALLS = [
  /\bopen\([\w $]+, ?'>>?'?,? ?'?([^']+)/g,
  /\b(?:(?:write|append)(?:Text)?File\w*|(?:File|Bun)\.write|file_put_contents)\(\s*'([^']+)/g,
  /\bopen\(\s*'([^']+)',\s*(?:mode=)?'(?:[wax]|r\+)/g,
  /\bPath\('([^']+)'\)\.write_/g,
];
const REMOVING_CALLS = [/\b(?:unlink\w*|rmSync|os\.remove|rmtree)\(\s*'([^']+)/g, /\bPath\('([^']+)'\)\.unlink/g];
const MOVING_CALL = /\b(?:shutil\.move|os\.(?:rename|replace)|renameSync)\(\s*'([^']+)',\s*'([^']+)/g;
const COPYING_CALL = /\b(?:shutil\.copy\w*|copyFileSync|cpSync)\(\s*'([^']+)',\s*'([^']+)/g;
const SUBSTITUTION = /s([/|#,@:!])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/g;
const BACKUP_ENDING = /^(~|[._-](bak|backup|orig|old|tmp)[^\\/]*)$/;
const SCRIPT_OPTION = /^(-[a-z]*e|-f|--expression)$/;

const writing =
  (text: () => string, appends: boolean, facts: Facts): Access['texts'] =>
  path => ({ before: appends ? '' : (facts.textOf(path) ?? ''), after: text(), isWhole: !appends });

const named =
  (filesIn: (args: string[], command: Command) => string[], more?: Omit<Access, 'path'>): Writer =>
  (command, facts) =>
    accessesTo(filesIn(command.args, command), command, facts, more);

function inWorkingTree(args: string[]): string[] {
  const onlyInIndex = has(args, /^(-S|--cached|--staged)$/) && !has(args, /^(-W|--worktree)$/);
  return onlyInIndex ? [] : operands(args, /^(-[bBs]|--source)$/);
}

function editedInPlace(command: Command, facts: Facts, textByNow: TextByNow): Access[] {
  // On macOS, sed -i is followed by an empty word.
  const args = command.args.filter(Boolean);
  if (!editsInPlace(args)) return command.program.endsWith('sed') ? [] : byInlineCode(command, facts, textByNow);
  const files = operands(args, SCRIPT_OPTION);
  const given = args.flatMap((arg, at) =>
    SCRIPT_OPTION.test(args[at - 1] ?? '') ? arg : (/^--expression=(.*)/s.exec(arg)?.[1] ?? []),
  );
  const script = (given.length > 0 ? given : files.splice(0, 1)).join('\n');
  return accessesTo(files, command, facts, { texts: () => textsOfScript(script) });
}

/** What a script of sed replaces, and what it puts in: all that is left without its patterns and addresses. */
function textsOfScript(script: string): { before: string; after: string } {
  const unescaped = (text: string) => text.replace(/\\(\W)/g, '$1');
  const before = unescaped([...script.matchAll(SUBSTITUTION)].map(match => match[2]).join('\n'));
  const after = unescaped(script.replace(SUBSTITUTION, ' $3').replace(/(^|[;\n,])\s*!?\/(\\.|[^/\\])*\//g, '$1'));
  return { before, after };
}

function byCmdlet(command: Command, facts: Facts): Access[] {
  const { args, program } = command;
  const positional = operands(args, /^-(Value|InputObject|(Literal|File)?Path|Name)$/);
  const [folder] = valuesOf(args, /^-(Literal|File)?Path$/);
  const file = [folder ?? (has(args, '-Name') ? '.' : positional.shift()), ...valuesOf(args, /^-Name$/)].join('/');
  const text = () => [...valuesOf(args, /^-(Value|InputObject)$/), ...positional, inputOf(command, facts)].join('\n');
  return accessesTo([file], command, facts, {
    texts: writing(text, program === 'add-content' || has(args, '-Append'), facts),
  });
}

function copied(command: Command, facts: Facts, textByNow: TextByNow): Access[] {
  return copiesBy(command, facts).flatMap(({ from, to }): Access[] => {
    const source: Access[] = isOneOf(MOVES, command.program) ? [{ path: from, reach: 'removed' }] : [];
    // What is moved within the project, or kept as a backup, was there already.
    const isBackup = to?.startsWith(from) && BACKUP_ENDING.test(to.slice(from.length));
    const isOld = isBackup || (source.length > 0 && isInside(facts.project, from));
    const texts = writing(() => textByNow(from, isOld ? '' : facts.textOf(from)), false, facts);
    return to === undefined ? source : [...source, { path: to, texts }];
  });
}

function renamed(command: Command, facts: Facts): Access[] {
  const [given] = valuesOf(command.args, /^-NewName$/);
  const [old = '', name = given ?? ''] = operands(command.args, /^-NewName$/);
  const path = pathOf(old, command.cwd, facts);
  return [{ path, reach: 'removed' }, { path: pathFrom(folderOf(path), name) }];
}

function byInlineCode(command: Command, facts: Facts, textByNow: TextByNow): Access[] {
  const code = codeOf(command, facts);
  const files = [...new Set(namedIn(code, WRITING_CALLS))];
  const written = (file: string) => (path: string) =>
    textsOfCode(partAbout(file, files, code), facts.textOf(path) ?? '');
  const actingAs = (program: string, call: RegExp) =>
    [...code.matchAll(call)].flatMap(([, ...paths]) =>
      copied({ ...command, program, args: paths.map(decoded) }, facts, textByNow),
    );
  return [
    ...files.flatMap(file => accessesTo([file], command, facts, { texts: written(file) })),
    ...accessesTo(namedIn(code, REMOVING_CALLS), command, facts),
    ...actingAs('mv', MOVING_CALL),
    ...actingAs('cp', COPYING_CALL),
  ];
}

const FIXES = /^(-w|--write|--fix|-i|--in-?place)$/;
const REMOVED = { reach: 'removed' } as const;

const WRITERS: ByProgram<Writer> = [
  [
    'rm|unlink|shred|srm|trash|trash-put|rimraf|remove-item',
    named(args => (has(args, '-WhatIf') ? [] : operands(notExcluded(args))), REMOVED),
  ],
  ['find', named((args, command) => (args.includes('-delete') ? listedBy(command) : []), REMOVED)],
  ['git rm', named(inWorkingTree, REMOVED)],
  ['git restore|git checkout', named(inWorkingTree)],
  [
    'truncate|touch|clear-content|dos2unix|unix2dos|vi|vim|nvi|nvim|nano|ed|ex',
    named(args => operands(args, /^(-[src]|--reference)$/)),
  ],
  ['gzip|bzip2|xz', named(args => (has(args, '-k', '-c', '-l', '-t', '--keep', '--stdout') ? [] : operands(args)))],
  ['unzip', named(args => valuesOf(args, /^-d$/))],
  ['tar', named(args => (has(args.slice(0, 1), /^(-?[a-z]*x|--extract)/) ? valuesOf(args, /^(-C|--directory)$/) : []))],
  ['patch', named(args => operands(args, /^-[ipdo]$/).slice(0, 1))],
  ['uniq|xxd', named(args => operands(args, /^-[fswlcg]$/).slice(1))],
  [
    'yq|prettier|eslint|gofmt|clang-format|shfmt',
    named((args, { program }) =>
      has(args, FIXES) ? operands(args, /^(-c|--config|--ignore-path)$/).slice(program === 'yq' ? 1 : 0) : [],
    ),
  ],
  ['awk|gawk', named(args => (args.includes('inplace') ? operands(args, /^-[ivF]$/).slice(1) : []))],
  [
    'dd',
    (command, facts) =>
      accessesTo(valuesOf(command.args, /^of$/), command, facts, {
        texts: writing(() => inputOf(command, facts), false, facts),
      }),
  ],
  [
    'curl|wget|sort|iconv|invoke-webrequest',
    named(args => valuesOf(args, /^(-[a-z]*o|--output(-document)?|-outfile)$/i)),
  ],
  ['git diff|git log|git show|git archive|openssl', named(args => valuesOf(args, /^(--output|-out)$/))],
  [
    'tee|sponge',
    (command, facts) =>
      accessesTo(operands(command.args), command, facts, {
        texts: writing(() => inputOf(command, facts), has(command.args, '-a', '--append'), facts),
      }),
  ],
  ['set-content|add-content|out-file|tee-object|new-item|export-csv', byCmdlet],
  ['rename-item', renamed],
  [COPIES, copied],
  [MOVES, copied],
  ['sed|gsed|perl|ruby', editedInPlace],
  [RUNS_CODE, byInlineCode],
];

/** What a command prints from a file or from its own script. */
function textFrom(command: Command, facts: Facts, textByNow: TextByNow): string {
  const { program, args } = command;
  if (program === 'sed' || program === 'awk') return textsOfScript(args.join('\n')).after;
  const files = program === 'cat' ? accessesTo(operands(args), command, facts) : [];
  return files.map(({ path }) => textByNow(path, facts.textOf(path))).join('');
}

export function changesOf(command: Command, facts: Facts, textByNow: TextByNow): Access[] {
  const redirected = command.writes.map(({ path, appends, from }) => {
    const text = () => printedBy(from, facts) + from.map(one => textFrom(one, facts, textByNow)).join('');
    return { path, texts: writing(text, appends, facts) };
  });
  return [...redirected, ...(entryFor(WRITERS, command)?.(command, facts, textByNow) ?? [])];
}
