// The sweep's questions, and the files in which their answers are recorded.
import fs from 'node:fs';

export const FORMATS = ['settings', 'plugin-manifest', 'plugin-hooks'];
export const HOLE = '?';
export const [LOADS, DROPPED] = ['.', 'x'];

/** Tried at every place, after its good values. `undefined` leaves the key out. */
const WRONG = [
  ...[undefined, null, true, false, 'true', '7', 0, -1, 0.5, 7, 100_000],
  ...[
    '',
    'x',
    'two words',
    'A-b_c',
    'a.b',
    'a,b',
    'a:b',
    '@a/b',
    '*',
    'é',
    '/a b',
    './a.md',
    '/a',
    'https://a.invalid/',
    [],
    ['x'],
    [7],
    {},
    { x: 7 },
  ],
];
/** In a plugin, `a.md`, `a.json` and `folder` exist. */
const PATHS = [
  ...['a.md', 'a.json', '.', './', './folder/', './a.json', './missing.md', './missing.json'],
  ...['../a.md', './../a.md', './../a.json', '${CLAUDE_PLUGIN_ROOT}/a.json'],
];

/** The files to ask about for one place, each with the value that it has there. */
export function questionsAt(format, [template, good]) {
  const text = JSON.stringify(template);
  const values = [...good, ...WRONG, ...(format === 'plugin-manifest' ? PATHS : [])];
  const fill = value =>
    JSON.parse(
      JSON.stringify(template, (_, inner) => (inner === HOLE ? value : inner)),
      (_, inner) => (value === undefined && Array.isArray(inner) ? inner.filter(item => item !== null) : inner),
    );
  const distinct = new Map(values.map(value => [JSON.stringify(value) ?? 'left out', value]));
  return [...distinct].map(([label, value]) => ({ place: text, label, file: fill(value) }));
}

const fileFor = format => new URL(`../../test/fixtures/sweep/${format}.json`, import.meta.url);

/** Rows of `[template, good, answers]`, with a character in `answers` for each question. */
export const readRows = format => JSON.parse(fs.readFileSync(fileFor(format), 'utf8')).rows;

export function writeRows(format, claudeCode, rows) {
  const lines = rows.map(row => JSON.stringify(row)).join(',\n');
  fs.writeFileSync(fileFor(format), `{"claudeCode":"${claudeCode}","rows":[\n${lines}\n]}\n`);
}

/** The recorded questions, each with whether the file's hooks load. */
export const answered = (format, rows = readRows(format)) =>
  rows.flatMap(row => questionsAt(format, row).map((one, index) => ({ ...one, loads: row[2][index] === LOADS })));
