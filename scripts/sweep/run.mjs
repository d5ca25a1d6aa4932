// Gives every key of the settings and of a plugin each ordinary wrong value, and names what Claude Code now answers
// differently. See "When Claude Code changes what it refuses" in CONTRIBUTING.md.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { scratch } from '../../test/support/scratch.mjs';
import { findClaudeCode } from '../programs.mjs';
import { ask } from './ask.mjs';
import { placesIn } from './places.mjs';
import { answered, DROPPED, FORMATS, LOADS, questionsAt, readRows, writeRows } from './questions.mjs';

const { values: options } = parseArgs({
  options: { types: { type: 'string' }, only: { type: 'string', default: '' }, record: { type: 'boolean' } },
});
const PLUGIN_TYPES = fileURLToPath(new URL('plugin.d.ts', import.meta.url));

function placesOf(format) {
  if (format !== 'settings') return placesIn(PLUGIN_TYPES, format === 'plugin-manifest' ? 'Manifest' : 'HooksFile');
  return options.types ? placesIn(options.types, 'Settings') : readRows(format);
}

function versionOf(program) {
  const place = scratch();
  try {
    return execFileSync(program, ['--version'], { env: place.env, encoding: 'utf8' }).split(' ')[0];
  } finally {
    place.remove();
  }
}

/** A line for each place that is new, is gone or has another answer. */
function changes(format, before, after) {
  const keyOf = ({ place, label }) => `${place} ${label}`;
  const recorded = new Map(answered(format, before).map(one => [keyOf(one), one.loads]));
  const [old, now] = [before, after].map(rows => new Set(rows.map(([template]) => JSON.stringify(template))));
  const lines = after.flatMap(row => {
    const place = JSON.stringify(row[0]);
    const changed = answered(format, [row]).filter(one => one.loads !== recorded.get(keyOf(one)));
    const listed = (lead, loads) => {
      const labels = changed.filter(one => one.loads === loads).map(({ label }) => label);
      return labels.length > 0 ? [`  ${lead}: ${labels.join(', ')}`] : [];
    };
    if (!old.has(place)) return [`New key ${place}`, ...listed('dropped with', false)];
    if (changed.length === 0) return [];
    return [`Changed ${place}`, ...listed('now dropped with', false), ...listed('now loads with', true)];
  });
  return [...lines, ...[...old].filter(place => !now.has(place)).map(place => `Key gone ${place}`)];
}

process.env.CLAUDE_CODE_BIN = findClaudeCode();
const version = versionOf(process.env.CLAUDE_CODE_BIN);
for (const format of FORMATS) {
  const isChosen = ([template]) => new RegExp(options.only).test(`${format} ${JSON.stringify(template)}`);
  const [before, all] = [readRows(format), placesOf(format)];
  const places = all.filter(isChosen);
  const files = places.map(place => questionsAt(format, place).map(({ file }) => file));
  const answers = (await ask(format, files.flat())).map(loads => (loads ? LOADS : DROPPED));
  console.log(`${format}: ${places.length} places, ${answers.length} questions to Claude Code ${version}`);
  const after = places.map(([template, good], at) => [template, good, answers.splice(0, files[at].length).join('')]);
  const lines = changes(format, before.filter(isChosen), after);
  for (const line of lines) console.log(line);
  if (options.record) writeRows(format, version, [...before.filter(row => !isChosen(row)), ...after]);
  else if (lines.length > 0) process.exitCode = 1;
}
