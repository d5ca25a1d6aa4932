// What a call of a file tool reads or changes.
import { objectsIn, type JsonObject } from '../../spec/shape';
import { pathOf, type Facts } from '../facts';
import { withoutBraces } from '../path-patterns';
import type { Access } from './access';

const textIn = (value: unknown) => (typeof value === 'string' ? value : '');

/** An edit may complete a text that was half there, so the whole file is compared where it can be read. */
function edited(saved: string | undefined, edits: JsonObject[]) {
  const before = saved?.replaceAll('\r\n', '\n') ?? '';
  let after = before;
  for (const edit of edits) {
    const [old, text] = [textIn(edit.old_string), () => textIn(edit.new_string)];
    if (!after.includes(old)) {
      const all = (key: string) => edits.map(one => textIn(one[key])).join('\n');
      return { before: all('old_string'), after: all('new_string') };
    }
    after = edit.replace_all && old ? after.replaceAll(old, text) : after.replace(old, text);
  }
  return { before, after };
}

function searchedBy(input: JsonObject, cwd: string, facts: Facts): Access[] {
  const path = pathOf(textIn(input.path) || '.', cwd, facts);
  // Grep takes several globs, with spaces or commas between them.
  const globs = textIn(input.glob)
    .split(/\s|,(?![^{]*\})/)
    .filter(glob => glob && !glob.startsWith('!'));
  return [
    { path, reach: 'searched' },
    ...globs.flatMap(withoutBraces).map(glob => ({ path: pathOf(glob, path, facts) })),
  ];
}

export function accessesOfTool(
  tool: string,
  input: JsonObject,
  cwd: string,
  facts: Facts,
): { reads: Access[]; changes: Access[] } {
  if (tool === 'Grep') return { reads: searchedBy(input, cwd, facts), changes: [] };
  const named = textIn(input.file_path) || textIn(input.notebook_path);
  const path = pathOf(named, cwd, facts);
  if (named && tool === 'Read') return { reads: [{ path }], changes: [] };
  if (!named || !/^(Write|(Multi|Notebook)?Edit)$/.test(tool)) return { reads: [], changes: [] };

  function texts() {
    const saved = facts.textOf(path);
    if (tool === 'Write') return { before: saved ?? '', after: textIn(input.content) };
    if (tool === 'NotebookEdit') return { before: cellIn(saved, input), after: textIn(input.new_source) };
    return edited(saved, tool === 'Edit' ? [input] : objectsIn(input.edits));
  }
  return { reads: [], changes: [{ path, texts }] };
}

/** The source of the cell that is replaced. */
function cellIn(notebook = '', { cell_id, edit_mode }: JsonObject): string {
  try {
    const cells = objectsIn((JSON.parse(notebook) as JsonObject).cells);
    const cell = cells.find(({ id }, at) => cell_id === id || cell_id === `cell-${at}`);
    return edit_mode === 'insert' ? '' : [cell?.source].flat().map(textIn).join('');
  } catch {
    return '';
  }
}
