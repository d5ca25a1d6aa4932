import { expect, it } from 'vitest';
import { applyUpdate, RowSender } from '../../src/protocol/row-sync';

it('sends only news, from which the page has all rows in order', () => {
  const sender = new RowSender();
  const made = [];
  let page;
  function send(...rows) {
    const update = sender.update(rows.map(row => ({ id: row.id, source: row, toRow: () => (made.push(row.id), row) })));
    page = applyUpdate(page, update);
    expect(page).toEqual(rows);
    return update.rows.map(({ id }) => id);
  }
  const [a, b, c] = ['a', 'b', 'c'].map(id => ({ id, text: id }));

  expect(send(b, a)).toEqual(['b', 'a']);
  expect(send(c, b, a)).toEqual(['c']);
  expect(made).toEqual(['b', 'a', 'c']);
  expect(send({ ...c }, { ...b, text: 'edited' })).toEqual(['b']);
  // The page has dropped it meanwhile.
  expect(send(a)).toEqual(['a']);
});
