import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_SIZE } from '../../src/core/configuration/tree';
import { readContent } from '../../src/node/files/read-content';
import { repairWrite, reversed, textWrite } from '../../src/node/files/write';
import { commit, undoOf } from '../../src/node/files/writer';
import { placeWith } from '../support/cli.mjs';
import { ENCODINGS } from '../support/encodings.mjs';

const modeOf = path => fs.statSync(path).mode & 0o777;

function project(layout) {
  const place = placeWith(layout);
  return { ...place, at: name => `${place.project}/${name}`, bounds: { project: place.project } };
}

describe('a write', () => {
  it.for(Object.entries(ENCODINGS))('keeps %s, and its reversal gives the bytes back', ([, encode]) => {
    const { at, bounds } = project();
    fs.writeFileSync(at('a.json'), encode('"é😀"\r\n'));
    expect(readContent(at('a.json')).text).toBe('"é😀"\r\n');
    const write = textWrite(at('a.json'), '"ü"');
    commit([write], bounds);
    expect(fs.readFileSync(at('a.json'))).toEqual(encode('"ü"'));
    commit([reversed(write)], bounds);
    expect(fs.readFileSync(at('a.json'))).toEqual(encode('"é😀"\r\n'));
  });

  it('keeps a link, even one whose file is yet to be made, and the mode', () => {
    const { at, bounds, read } = project({ files: { 'real/a': 'old' } });
    fs.chmodSync(at('real/a'), 0o640);
    for (const name of ['a', 'b']) fs.symlinkSync(`real/${name}`, at(name));
    commit([textWrite(at('a'), 'new a'), textWrite(at('b'), 'new b')], bounds);
    expect(['a', 'b'].map(name => [fs.readlinkSync(at(name)), read(`real/${name}`)])).toEqual([
      ['real/a', 'new a'],
      ['real/b', 'new b'],
    ]);
    expect(modeOf(at('real/a'))).toBe(0o640);
  });

  it('parts a file from its other hard links', () => {
    const { at, bounds, read } = project({ files: { a: 'old' } });
    fs.linkSync(at('a'), at('b'));
    commit([textWrite(at('a'), 'new')], bounds);
    expect([read('a'), read('b')]).toEqual(['new', 'old']);
  });

  it('that creates a file is reversed by removing it', () => {
    const { at, bounds, has } = project();
    const write = textWrite(at('hooks/a.sh'), '', { executable: true });
    commit([write], bounds);
    expect(modeOf(at('hooks/a.sh'))).toBe(0o755);
    commit([reversed(write)], bounds);
    expect(has('hooks/a.sh')).toBe(false);
  });
});

describe('a repair', () => {
  it.for([
    ['make-executable', Buffer.from('a\r\n'), Buffer.from('a\r\n'), 0o750],
    ['use-lf', Buffer.from('caf\xe9\r\n', 'latin1'), Buffer.from('caf\xe9\n', 'latin1'), 0o640],
    ['use-lf', ENCODINGS['UTF-16LE']('é\r\n'), ENCODINGS['UTF-16LE']('é\n'), 0o640],
    ['drop-byte-order-mark', ENCODINGS['UTF-16BE']('é\r\n'), Buffer.from('é\r\n'), 0o640],
  ])('%s is made and reversed (%#)', ([action, before, after, mode]) => {
    const { at, bounds } = project();
    const state = () => [fs.readFileSync(at('a')), modeOf(at('a'))];
    fs.writeFileSync(at('a'), before, { mode: 0o640 });
    const write = repairWrite({ action, path: at('a') });
    commit([write], bounds);
    expect(state()).toEqual([after, mode]);
    commit([reversed(write)], bounds);
    expect(state()).toEqual([before, 0o640]);
  });
});

describe('nothing is written', () => {
  it('when one of the files has changed', () => {
    const { at, bounds, read } = project({ files: { a: 'a', b: 'b' } });
    const writes = [textWrite(at('a'), 'new'), textWrite(at('b'), 'new')];
    fs.writeFileSync(at('b'), 'theirs');
    expect(() => commit(writes, bounds)).toThrow('b has changed in the meantime');
    expect([read('a'), read('b')]).toEqual(['a', 'theirs']);
  });

  it('when a later write fails', () => {
    const { at, bounds, project: folder, read } = project({ files: { a: 'a' } });
    const writes = [textWrite(at('a'), 'new'), textWrite(at('b'), 'file'), textWrite(at('b/c'), 'under a file')];
    writes.unshift(textWrite(at('new/deep/d'), ''), textWrite(at('new/other/e'), ''));
    expect(() => commit(writes, bounds)).toThrow('c cannot be created');
    expect([fs.readdirSync(folder), read('a')]).toEqual([['a'], 'a']);
  });

  it.for([
    ['a file', 'a', 'a'],
    ['a file that does not exist', 'new', 'new'],
    ['a folder', '', 'hooks/a'],
  ])('through a link to %s outside the project, unless the person chose it', ([, target, name]) => {
    const { at, bounds, home, read } = project({ home: { a: 'mine' } });
    fs.symlinkSync(`${home}/${target}`, at(name.split('/')[0]));
    expect(() => commit([textWrite(at(name), 'new')], bounds)).toThrow(
      `${name} leads through a symbolic link to ${home}/`,
    );
    expect([fs.readdirSync(home), read(`${home}/a`)]).toEqual([['a'], 'mine']);
    commit([textWrite(at(name), 'new')], { ...bounds, chosen: [at(name)] });
    expect(read(name)).toBe('new');
  });

  it('over a file that is too large to have been read', () => {
    const { at } = project({ files: { a: ' '.repeat(MAX_FILE_SIZE + 1) } });
    expect(() => textWrite(at('a'), 'new')).toThrow('a is left as it was. Hookwright does not read files over');
  });

  it('through a link to itself', () => {
    const { at, bounds } = project();
    fs.symlinkSync('a', at('a'));
    expect(() => commit([textWrite(at('a'), 'new')], bounds)).toThrow('go round in a circle');
  });
});

it('writes in a project that is itself reached through a link', () => {
  const { root, project: folder, read } = project();
  fs.symlinkSync(folder, `${root}/link`);
  commit([textWrite(`${root}/link/a`, 'new')], { project: `${root}/link` });
  expect(read('a')).toBe('new');
});

it('creates a file in a folder that has a backslash in its name', () => {
  const { at, bounds, read } = project();
  fs.mkdirSync(at('a\\b'));
  commit([textWrite(at('a\\b/c'), 'new')], bounds);
  expect(read('a\\b/c')).toBe('new');
});

it('takes back the folders that it made, unless they hold something else by then', () => {
  const { at, bounds, project: root } = project();
  fs.mkdirSync(at('was-there'));
  const writes = ['a/b/1', 'a/c/d/2', 'a/3', 'was-there/4', 'used/5'].map(name => textWrite(at(name), ''));
  const undo = undoOf(writes);
  commit(writes, bounds);
  fs.writeFileSync(at('used/mine'), '');
  commit(undo, bounds);
  expect(fs.readdirSync(root, { recursive: true }).sort()).toEqual(['used', 'used/mine', 'was-there']);
});
