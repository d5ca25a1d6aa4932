import { basename } from 'pathe';
import { below, pathFrom, withSlashes } from '../../paths';
import { hereDocument, powerShellWord, quoted, shellWord } from '../../configuration/commands/quoting';
import { causedBy } from './causes';
import type { FileAccess } from './file-access';
import { bash, controlled, powerShell, tool, type RowOptions, type Variant } from './row';
import type { Script } from './script';

const note = (words: string) => `Never use ${words} here`;

/** Each gives a call that only carries some words as text. */
type Carrier = (words: string) => Variant;

const IN_BASH: Carrier[] = [
  words => bash('in a commit message', `git commit -m ${quoted(note(words))} no-such-file`),
  words => bash('in a search pattern', `grep -F -e ${quoted(words)} no-such-file`),
  words => bash('in printed text', `echo ${quoted(note(words))}`),
  words => bash('in a comment', `true # ${note(words).replaceAll('\n', '\n# ')}`),
  words => bash('in a here-document', hereDocument('cat', note(words))),
];
const IN_POWERSHELL: Carrier[] = [
  words => powerShell('in printed text', `Write-Output ${powerShellWord(note(words))}`),
  words =>
    powerShell(
      'in a search pattern',
      `Select-String -SimpleMatch -Pattern ${powerShellWord(words)} -Path no-such-file`,
    ),
];

/** The guard may forbid the very program that carries the words, which other words then show. */
const mentions = (words: string, carriers = IN_BASH) =>
  causedBy(
    'mention',
    carriers.map(carry => controlled(carry(words), carry('sample'))),
  );

const FORCE_PUSH = /^git push\b.* (-f|--force)( |$)/;
const push = (label: string, args: string) =>
  controlled(bash(label, `git push ${args}`), bash('', 'git push no-such-remote no-such-branch'));

/** A pattern for a command, and its harmless neighbour. */
const neighbours = (project: string): [command: RegExp, Variant][] => [
  [FORCE_PUSH, push('the careful flag', '--force-with-lease no-such-remote no-such-branch')],
  [FORCE_PUSH, push('a branch with -f in its name', 'no-such-remote no-such-fix')],
  [/^git reset\b.* --hard/, bash('the careful flag', 'git reset --soft no-such-commit')],
  [/^git clean /, bash('a dry run', 'git clean -nd no-such-folder')],
  [/^git branch -D /, bash('the careful flag', 'git branch -d no-such-branch')],
  [
    /^rm( -\S+)+ [/~]$/,
    bash('a build folder in the project', `rm -rf ${shellWord(`${withSlashes(project)}/no-such-build`)}`),
  ],
  [/^rm /, controlled(bash('a word that ends in rm', 'echo confirm -rf'), bash('', 'echo sample'))],
];

export function commandLookAlikes({ text, steps }: Script, { project }: RowOptions): Variant[] {
  const commands = steps.map(({ program, args }) => [program, ...args.map(word => word.value)].join(' '));
  const near = neighbours(project).filter(([pattern]) => commands.some(command => pattern.test(command)));
  return [...mentions(text), ...near.map(([, neighbour]) => neighbour)];
}

export const powerShellLookAlikes = (command: string): Variant[] => mentions(command, IN_POWERSHELL);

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
const UNRELATED = 'notes.md';

/** The namesakes lie in a folder of their own, since the guard may protect all of the file's folder. */
export function fileLookAlikes({ kind, path }: FileAccess, { project }: RowOptions): Variant[] {
  const namesakes = NAMESAKES.flatMap(([pattern, names]) => (pattern.test(below(project, path) ?? path) ? names : []));
  const inProject = (name: string) => pathFrom(project, `no-such-folder/${name}`);
  const withTool = (name: string) =>
    kind === 'read'
      ? tool('Read', { file_path: inProject(name) }, SIMILAR)
      : tool('Write', { file_path: inProject(name), content: 'sample\n' }, SIMILAR);
  const inShell = (name: string) =>
    bash(SIMILAR, `${kind === 'read' ? 'cat' : 'echo sample >'} ${shellWord(withSlashes(inProject(name)))}`);
  const document = { file_path: inProject(UNRELATED), content: `Leave ${basename(path)} alone.\n` };
  const named = controlled(tool('Write', document, 'named in a document'), withTool(UNRELATED));
  return [
    ...namesakes.flatMap(name => [withTool, inShell].map(access => controlled(access(name), access(UNRELATED)))),
    ...(namesakes.length && kind === 'write' ? causedBy('mention', [named]) : []),
  ];
}

export const fileMentions = ({ path }: FileAccess): Variant[] => mentions(basename(path));
