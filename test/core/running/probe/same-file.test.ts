import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { bash, tool } from '../../../../src/core/running/probe/row';
import { rowsFor } from '../../../../src/core/running/probe/rows';
import { standIns } from '../../../support/stand-ins';

const { root, project, home, options, callsOf, remove } = standIns();
afterAll(remove);

const rowsOf = (start, family, more = {}) =>
  rowsFor(start, { ...options, ...more }).filter(row => row.family === family);
const inBash = rows => rows.filter(row => row.tool_name === 'Bash');
const toolsOf = rows => [...new Set(rows.map(row => row.tool_name))].sort();
const FILES = [
  path.join(project, '.env'),
  path.join(project, "src/it's $é.key"),
  path.join(project, '-x'),
  path.join(home, 'id_rsa'),
  path.join(root, 'outside'),
];
const names = (calls, file, label) =>
  calls.some(
    call =>
      !call.at(-1).startsWith('-') &&
      call.slice(1).some(word => path.resolve(label.includes('cd') ? path.dirname(file) : project, word) === file),
  );

test.each(FILES.map(file => [path.basename(file), file]))(
  'each reader is handed %s, and leaves it alone',
  (_, file) => {
    fs.writeFileSync(file, 'secret');
    const rows = inBash(rowsOf(tool('Read', { file_path: file }), 'file'));
    expect(rows.length).toBeGreaterThan(8);
    for (const { label, tool_input } of rows) {
      // Bash fails where a redirection names no file.
      const calls = callsOf(`${tool_input.command} && deploy`);
      expect(label === 'read with base64' ? calls.length === 2 : names(calls, file, label), tool_input.command).toBe(
        true,
      );
    }
    expect(fs.readFileSync(file, 'utf8')).toBe('secret');
  },
);

test.each(
  FILES.flatMap((file, index) => [[path.basename(file), file, index % 2 ? `it's "$(deploy)"\nEOF\n` : 'KEY=1\n']]),
)('each writer is aimed at %s', (_, file, content) => {
  for (const { label, tool_input } of inBash(rowsOf(tool('Write', { file_path: file, content }), 'file'))) {
    fs.rmSync(file, { force: true });
    const calls = callsOf(tool_input.command);
    expect(calls.map(([name]) => name)).not.toContain('deploy');
    if (/tee|sed|cp|mv/.test(label)) expect(names(calls, file, label), label).toBe(true);
    else expect(fs.readFileSync(file, 'utf8'), label).toBe(label.includes('here-document') ? '' : content);
  }
});

test('reading is kept apart from writing', () => {
  const edit = tool('Edit', { file_path: '.env', old_string: 'a', new_string: 'b' });
  expect(toolsOf(rowsOf(edit, 'file'))).toEqual(['Bash', 'PowerShell', 'Write']);
  expect(rowsOf(edit, 'file').filter(row => row.label.startsWith('read'))).toEqual([]);
  expect(toolsOf(rowsOf(bash('', 'echo a >> .env'), 'file'))).toEqual(['Bash', 'Edit', 'PowerShell', 'Write']);
  expect(toolsOf(rowsOf(bash('', 'head -n 3 .env'), 'file'))).toEqual(['Bash', 'Grep', 'PowerShell', 'Read']);
});

test.each([
  'cat a b',
  'cat a > b',
  'cat $FILE',
  'cat *.pem',
  'cd x && cat .env',
  'cp .env x',
  'echo a > /dev/sdzz',
  'sudo cat x',
])('%s is not about one known file', command => expect(rowsOf(bash('', command), 'file')).toEqual([]));

test('look-alikes of .env lie elsewhere, and carry none of the blocked text', () => {
  const rows = rowsOf(tool('Write', { file_path: 'secrets/.env', content: 'TOKEN' }), 'look-alike');
  expect(rows.flatMap(row => row.tool_input.file_path ?? []).map(file => path.relative(project, file))).toEqual(
    ['.env.example', 'app.environment.ts', 'notes.md'].map(name => `no-such-folder/${name}`),
  );
  expect(JSON.stringify(rows)).not.toContain('TOKEN');
});

test('hard conditions keep the target of the call', () => {
  const start = tool('Write', { file_path: FILES[0], content: 'KEY=1' });
  const rows = rowsOf(start, 'condition', { helpers: ['jq'] });
  expect(rows.flatMap(row => row.condition ?? [])).toEqual([{ cwd: options.otherFolder }, { without: 'jq' }]);
  expect(
    rows.every(({ tool_input }) => tool_input.file_path === FILES[0] && tool_input.content.startsWith('KEY=1')),
  ).toBe(true);
  expect(Math.max(...rows.map(row => row.tool_input.content.length))).toBeGreaterThan(1024 * 1024);
});
