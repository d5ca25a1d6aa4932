import { basename } from 'pathe';
import { below, pathFrom, withSlashes } from '../paths';
import { hereDocument, powerShellWord, quoted, shellWord } from '../shell/quoting';
import type { FileAccess } from './file-access';
import { bash, powerShell, tool, type RowOptions, type Variant } from './row';
import type { Script } from './script';

/** Commands that only carry the words as text. */
function mentions(words: string): [carrier: string, Variant][] {
  const note = `Never use ${words} here`;
  return [
    ['git commit', bash('in a commit message', `git commit -m ${quoted(note)} no-such-file`)],
    ['grep', bash('in a search pattern', `grep -F -e ${quoted(words)} no-such-file`)],
    ['echo', bash('in printed text', `echo ${quoted(note)}`)],
    ['cat', bash('in a here-document', hereDocument('cat', note))],
  ];
}

/** A pattern for a command, and its harmless neighbour. */
const NEIGHBOURS: [command: RegExp, label: string, neighbour: (project: string) => string][] = [
  [
    /^git push\b.* (-f|--force)( |$)/,
    'the careful flag',
    () => 'git push --force-with-lease no-such-remote no-such-branch',
  ],
  [/^git push\b.* (-f|--force)( |$)/, 'a branch with -f in its name', () => 'git push no-such-remote no-such-fix'],
  [/^git reset\b.* --hard/, 'the careful flag', () => 'git reset --soft no-such-commit'],
  [/^git clean /, 'a dry run', () => 'git clean -nd no-such-folder'],
  [/^git branch -D /, 'the careful flag', () => 'git branch -d no-such-branch'],
  [
    /^rm( -\S+)+ [/~]$/,
    'a build folder in the project',
    project => `rm -rf ${shellWord(`${withSlashes(project)}/no-such-build`)}`,
  ],
  [/^rm /, 'a word that ends in rm', () => 'echo confirm -rf'],
];

export function commandLookAlikes({ text, steps }: Script, { project }: RowOptions, isAboutFile: boolean): Variant[] {
  const commands = steps.map(({ program, args }) => [program, ...args.map(word => word.value)].join(' '));
  // The guard may forbid the very program that would carry the words.
  const isSuspect = (carrier: string) =>
    !isAboutFile && commands.some(command => `${command} `.startsWith(`${carrier} `));
  return [
    ...mentions(text).flatMap(([carrier, variant]) => (isSuspect(carrier) ? [] : variant)),
    ...NEIGHBOURS.filter(([pattern]) => commands.some(command => pattern.test(command))).map(([, label, neighbour]) =>
      bash(label, neighbour(project)),
    ),
  ];
}

export const powerShellLookAlikes = (command: string): Variant[] => [
  powerShell('in printed text', `Write-Output ${powerShellWord(`Never use ${command} here`)}`),
  powerShell(
    'in a search pattern',
    `Select-String -SimpleMatch -Pattern ${powerShellWord(command)} -Path no-such-file`,
  ),
];

/** A pattern for a protected path, and harmless files whose names come close. */
const NAMESAKES: [path: RegExp, names: string[]][] = [
  [/(^|\/)\.env(?!\.(example|sample|template)$)(\.[^/]+)?$/, ['.env.example', 'app.environment.ts']],
  [/(^|\/)\.git\//, ['.gitignore']],
  [/\.key$/, ['app.keyboard.ts']],
  [/(^|\/)id_(rsa|ed25519|ecdsa)$/, ['valid_rsa.md']],
  [/(^|\/)credentials(\.\w+)?$/, ['credentials-form.tsx']],
  [/(^|\/)package-lock\.json$/, ['package-lock.json.md']],
];

const SIMILAR = 'a similar name';
const IN_DOCUMENT = 'named in a document';
const CONTROL = 'an unrelated name';

/** Hooks that stop any file in the namesakes' folder object to the place, so stopping a namesake is no false alarm. */
export function withoutControls<Tried extends { label: string; problem: string | null }>(rows: Tried[]): Tried[] {
  const isPlaceGuarded = rows.some(({ label, problem }) => label === CONTROL && problem);
  const dropped = isPlaceGuarded ? [CONTROL, SIMILAR, IN_DOCUMENT] : [CONTROL];
  return rows.filter(({ label }) => !dropped.includes(label));
}

/** The namesakes lie in a folder of their own, since the guard may protect all of the file's folder. */
export function fileLookAlikes({ kind, path }: FileAccess, { project }: RowOptions): Variant[] {
  const namesakes = NAMESAKES.flatMap(([pattern, names]) => (pattern.test(below(project, path) ?? path) ? names : []));
  const inProject = (name: string) => pathFrom(project, `no-such-folder/${name}`);
  const access = (name: string, label = SIMILAR) =>
    kind === 'read'
      ? tool('Read', { file_path: inProject(name) }, label)
      : tool('Write', { file_path: inProject(name), content: 'sample\n' }, label);
  const inShell = (name: string) =>
    bash(SIMILAR, `${kind === 'read' ? 'cat' : 'echo sample >'} ${shellWord(withSlashes(inProject(name)))}`);
  const note = { file_path: inProject('notes.md'), content: `Leave ${basename(path)} alone.\n` };
  return [
    ...namesakes.flatMap(name => [access(name), inShell(name)]),
    ...(namesakes.length ? [access('notes.md', CONTROL)] : []),
    ...(namesakes.length && kind === 'write' ? [tool('Write', note, IN_DOCUMENT)] : []),
  ];
}

export const fileMentions = ({ path }: FileAccess): Variant[] => mentions(basename(path)).map(([, variant]) => variant);
