import { expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { OpenText } from '../src/server/workspace';

const opened = text => ({ choice: new OpenText(), document: TextDocument.create('file:///a.json', 'json', 1, text) });

it('believes the disk over a document that the editor has not reloaded', () => {
  const { choice, document } = opened('a\nb\n');
  expect(choice.of(document, 'a\r\nb\n')).toBe('a\nb\n');
  expect(choice.of(document, 'new')).toBeUndefined();
});

it('believes unsaved changes, whatever happens to the disk', () => {
  const { choice, document } = opened('old');
  choice.of(document, 'old');
  TextDocument.update(document, [{ text: 'typed' }], 2);
  expect([choice.of(document, 'old'), choice.of(document, 'new')]).toEqual(['typed', 'typed']);
});

it('believes a document that was restored unsaved, or whose file is gone', () => {
  const { choice, document } = opened('restored');
  expect([choice.of(document, 'old'), choice.of(document, undefined)]).toEqual(['restored', 'restored']);
});
