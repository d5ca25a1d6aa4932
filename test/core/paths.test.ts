import { describe, expect, it } from 'vitest';
import { withFolders, withPlaceholders } from '../../src/core/running/cases/placeholders';
import { preparePayload } from '../../src/core/running/dry-run/payload';
import {
  below,
  canonicalPath,
  distinctName,
  folderOf,
  ignoreLetterCase,
  pathFrom,
  samePath,
  stepsTo,
} from '../../src/core/paths';
import { eventNamed } from '../../src/core/spec/events';

const places = { project: 'C:\\my shop', home: 'C:\\Users\\me', scratch: 'C:\\Temp\\s' };

it('ignores letter case in POSIX paths only as on macOS', ({ onTestFinished }) => {
  onTestFinished(() => ignoreLetterCase(false));
  ignoreLetterCase(false);
  expect(below('/Users/me/Shop', '/users/me/shop/A.ts')).toBeUndefined();
  ignoreLetterCase(true);
  expect(below('/Users/me/Shop', '/users/me/shop/A.ts')).toBe('A.ts');
});

it.for([
  ['c:\\p', 'win32', 'C:\\p'],
  ['C:/p/./a/../b/', 'win32', 'C:\\p\\b'],
  ['c:', 'win32', 'C:\\'],
  ['\\\\server\\share/a', 'win32', '\\\\server\\share\\a'],
  ['\\\\?\\c:\\p', 'win32', 'C:\\p'],
  ['\\\\?\\UNC\\server\\share\\a', 'win32', '\\\\server\\share\\a'],
  ['/p/a\\b', 'linux', '/p/a\\b'],
])('%s on %s is %s', ([path, platform, canonical]) => {
  expect(canonicalPath(path, platform)).toBe(canonical);
});

it.for([
  ['C:\\p', '.claude/hooks/a.sh', 'C:\\p\\.claude\\hooks\\a.sh'],
  ['C:\\p', 'd:/q', 'D:\\q'],
  ['C:\\p', '/c/users/a', 'C:\\users\\a'],
  ['C:\\p', '../../..', 'C:\\'],
  ['\\\\server\\share\\p', '../a', '\\\\server\\share\\a'],
  ['/p', '/c/users/a', '/c/users/a'],
  ['/', './a', '/a'],
])('from %s, %s is %s', ([folder, text, path]) => {
  expect(pathFrom(folder, text)).toBe(path);
});

it.for([
  ['c:\\p', 'C:/P/Src/a', 'Src/a'],
  ['C:\\', 'C:\\a', 'a'],
  ['C:\\p', 'C:\\p2\\a', undefined],
  ['C:\\p', 'D:\\p\\a', undefined],
  ['/p', '/P/a', undefined],
  ['/p', '/p/../q', undefined],
  ['/p', '/p\\q/a', undefined],
  ['/p', '/p/..a', '..a'],
  ['/', 'C:\\p', undefined],
  ['/p', 'a', undefined],
])('below %s, %s is %s', ([folder, path, steps]) => {
  expect(below(folder, path)).toBe(steps);
});

it('compares and leaves folders by the same rules', () => {
  expect([samePath('c:/p/', 'C:\\P'), samePath('/p', '/P'), samePath('/p', '/p/a')]).toEqual([true, false, false]);
  expect(folderOf('C:\\p')).toBe('C:\\');
  expect(stepsTo('C:\\p\\a', 'C:\\p\\b')).toBe('../b');
});

describe('on Windows', () => {
  it.for(['secrets/a', 'c:/my shop/secrets/a', '/c/my shop/secrets/a', '~/../../my shop/secrets/a'])(
    'a hook gets %s with backslashes',
    file_path => {
      const input = { tool_name: 'Read', tool_input: { file_path }, cwd: 'c:/my shop' };
      expect(preparePayload(eventNamed('PreToolUse'), input, places)).toMatchObject({
        cwd: 'C:\\my shop',
        tool_input: { file_path: 'C:\\my shop\\secrets\\a' },
      });
    },
  );

  it('a case has backslashes in its paths and slashes in its commands, and is saved as it was written', () => {
    const written = { path: '<project>/src/a', command: 'cat "<project>/a"', reason: 'Not <home>/b, and/or c' };
    const filled = withFolders(written, places);
    expect(filled).toEqual({
      path: 'C:\\my shop\\src\\a',
      command: 'cat "C:/my shop/a"',
      reason: 'Not C:\\Users\\me\\b, and/or c',
    });
    expect(withPlaceholders(filled, places)).toEqual(written);
    expect(withPlaceholders('c:\\my shop\\a /c/my shop/b', places)).toBe('<project>/a <project>/b');
  });
});

it.for([
  [{ '/a/app': 'Shop', '/b/app': 'app' }, ['Shop', 'app']],
  [{ '/a/app': 'app', '/b/app': 'app', '/c/web': 'web' }, ['a/app', 'b/app', 'web']],
  [{ '/a/src/app': 'app', '/b/src/app': 'app', '/src/app': 'app' }, ['a/src/app', 'b/src/app', '/src/app']],
  [{ '/a/api': 'Shop', '/a/web': 'Shop' }, ['Shop (api)', 'Shop (web)']],
  [{ 'C:\\app': 'app', 'D:\\app': 'app' }, ['C:\\app', 'D:\\app']],
])('tells the folders %j apart', ([named, expected]) => {
  const folders = Object.entries(named).map(([path, name]) => ({ path, name }));
  expect(folders.map(folder => distinctName(folder, folders))).toEqual(expected);
});
