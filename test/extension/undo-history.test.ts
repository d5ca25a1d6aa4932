import { expect, it } from 'vitest';
import { EditRefused } from '../../src/core/configuration/edit/change';
import { UndoHistory } from '../../src/extension/writing/undo-history';

function historyOf(...files) {
  const history = new UndoHistory();
  const ids = files.map(file => history.add(file));
  const changed = new Set();
  const takeBack = async file => {
    if (changed.has(file)) throw new EditRefused(`${file} has changed.`);
    return file;
  };
  return { ids, changed, undo: (id?) => history.undo(takeBack, id) };
}

it('takes steps back from the newest, each once', async () => {
  const { undo } = historyOf('a', 'b');
  expect([await undo(), await undo(), await undo()]).toEqual(['b', 'a', undefined]);
});

it('takes back the step that a notice names, and no other in its place', async () => {
  const { undo, ids } = historyOf('a', 'b');
  expect([await undo(ids[0]), await undo(ids[0]), await undo()]).toEqual(['a', undefined, 'b']);
});

it('tells of a refusal, then goes on to older steps, and keeps the refused one', async () => {
  const { undo, changed } = historyOf('a', 'b');
  changed.add('b');
  await expect(undo()).rejects.toThrow('b has changed. Undo again for the edit before that one.');
  expect(await undo()).toBe('a');
  await expect(undo()).rejects.toThrow(/^b has changed\.$/);
  changed.clear();
  expect(await undo()).toBe('b');
});
