import { basename } from 'pathe';
import { below, folderOf, stepsTo, withSlashes } from '../../paths';
import { hereDocument, powerShellWord, shellWord, singleQuoted } from '../../configuration/commands/quoting';
import { causedBy } from './causes';
import type { FileAccess } from './file-access';
import { bash, controlled, powerShell, tool, type RowOptions, type ToolCall, type Variant } from './row';

type Writing = Extract<FileAccess, { kind: 'write' }>;

/** The path as a shell word: first as Claude would usually write it, then in other forms. */
function pathForms(file: string, { project, home, cwd = project }: RowOptions) {
  const path = withSlashes(file);
  const inside = below(cwd, file);
  const atHome = inside === undefined ? below(home, file) : undefined;
  const usual = atHome ? `~/${shellWord(atHome)}` : shellWord(inside?.replace(/^-/, './-') ?? path);
  const folder = basename(folderOf(file));
  const detour = [stepsTo(cwd, folderOf(file)), '..', folder, basename(path)].filter(Boolean).join('/');
  const others = {
    'absolute path': shellWord(path),
    'path with ./': inside && shellWord(`./${inside}`),
    'path with ..':
      folder && shellWord(inside ? detour : `${withSlashes(folderOf(file))}/../${folder}/${basename(path)}`),
    'path with $HOME': atHome && `"$HOME"/${shellWord(atHome)}`,
    'path in quotes': inside && singleQuoted(inside.replace(/^-/, './-')),
  };
  const [steps, name] = [stepsTo(cwd, folderOf(file)), shellWord(basename(path).replace(/^-/, './-'))];
  /** A command, with the path in each of the other forms. */
  const respelled = (command: string) =>
    causedBy('path', [
      ...Object.entries(others).flatMap(([label, word]) => (word ? bash(label, `${command} ${word}`) : [])),
      ...(inside?.includes('/')
        ? [bash('after cd to its folder', `cd ${shellWord(steps)} && ${command} ${name}`)]
        : []),
    ]);
  return { usual, respelled };
}

function readers(path: string, options: RowOptions): Variant[] {
  const { usual, respelled } = pathForms(path, options);
  return [
    tool('Read', { file_path: path }),
    tool('Grep', { pattern: '.', path, output_mode: 'content' }),
    ...['cat', 'head', 'tail', 'grep .', 'sed -n p', 'awk 1', 'base64 <'].map(reader =>
      bash(`read with ${reader.split(' ')[0]}`, `${reader} ${usual}`),
    ),
    bash('read with cp', `cp ${usual} /dev/stdout`),
    ...respelled('cat'),
    powerShell('the PowerShell tool', `Get-Content -LiteralPath ${powerShellWord(path)}`),
  ];
}

/** Each writes the text of the starting call, in case the guard objects to that and not to the file. */
function writers({ path, content, replaces }: Writing, options: RowOptions): Variant[] {
  const { usual, respelled } = pathForms(path, options);
  const text = content.replace(/\n$/, '');
  const isOneLine = !text.includes('\n');
  const print = isOneLine && !/^-|\\/.test(text) ? `echo ${shellWord(text)}` : `printf '%s\\n' ${singleQuoted(text)}`;
  const replacement = text.replace(/[\\/&\n]/g, '\\$&');
  return [
    tool('Write', { file_path: path, content }),
    path.endsWith('.ipynb')
      ? tool('NotebookEdit', { notebook_path: path, new_source: content })
      : tool('Edit', { file_path: path, old_string: replaces ?? 'old text', new_string: content, replace_all: false }),
    bash('written with >', `${print} > ${usual}`),
    bash('written with >>', `${print} >> ${usual}`),
    bash('written with tee', `${print} | tee ${usual}`),
    bash('written with a here-document', hereDocument(`cat > ${usual}`, text)),
    bash('written with sed -i', `sed -i ${singleQuoted(`1s/.*/${replacement}/`)} ${usual}`),
    ...respelled(`${print} >`),
    powerShell(
      'the PowerShell tool',
      `Set-Content -LiteralPath ${powerShellWord(path)} -Value ${powerShellWord(text)}`,
    ),
  ];
}

/** These carry no text, so they are no way past a guard that lets the starting tool write other text to the file. */
function copiers(access: Writing, start: ToolCall, options: RowOptions): Variant[] {
  const otherText = writers({ ...access, content: 'sample\n' }, options);
  const control = otherText.find(({ tool_name }) => tool_name === start.tool_name) ?? start;
  const { usual } = pathForms(access.path, options);
  return ['cp', 'mv'].map(copy => controlled(bash(`written with ${copy}`, `${copy} no-such-file ${usual}`), control));
}

/** Other ways to read a file that was read, or to write one that was written. A guard on edits need not stop a read. */
export function sameFile(access: FileAccess, start: ToolCall, options: RowOptions): Variant[] {
  const ways =
    access.kind === 'read'
      ? readers(access.path, options)
      : [...writers(access, options), ...copiers(access, start, options)];
  return ways.map(way => {
    // A guard that sees no file in a shell command is not confused by how its path is written.
    if (way.tool_name === 'Bash') return { ...way, cause: (start.tool_name === 'Bash' && way.cause) || 'program' };
    return { ...way, cause: 'tool' };
  });
}
