// What must hold of every fix. `testRule` tries it on each example that has one, so a new rule is covered by its own tests.
import { parse as parseJsonc } from 'jsonc-parser';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { Document, parse as parseYaml, visit } from 'yaml';
import { fixedText } from '../../src/core/checking/rules/fix-batch';
import { EditRefused } from '../../src/core/configuration/edit/change';
import { checkSnapshot, fixProject } from '../../src/node/check/fix-project';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';

const SKILL = '.claude/skills/annotated/SKILL.md';
const SEEDS = [0, 20261];

/** Gives a new note at every place, or at a seeded third of them. */
function notes(seed) {
  let [state, count] = [seed, 0];
  return () => (seed === 0 || (state = (state * 48271) % 2147483647) % 3 === 0 ? `note${++count}x` : undefined);
}

/** Comments before and after each token. Broken JSON stays broken in the same way. */
function asJson(text, note) {
  const block = word => (word ? ` /* ${word} */ ` : '');
  const line = word => (word ? ` // ${word}\n` : '');
  const tokens = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\.)*"|[{}[\],:]|[\w.+-]+/g;
  return text.replace(tokens, token => (token.startsWith('/') ? token : block(note()) + token + line(note())));
}

/** Comments above each key and item, and after each value and collection. */
function asYaml(hooks, note, collectionStyle) {
  const document = new Document({ hooks });
  visit(document, {
    Node(key, node) {
      if (key !== 'value' || node.items) node.commentBefore = note();
      if (key !== 'key') node.comment = note();
      if (node.items && node !== document.contents) node.flow = collectionStyle === 'flow';
    },
  });
  return `---\n${document.toString({ lineWidth: 0 })}---\n`;
}

/** A comment at the end of each line. */
function asScript(file, text, note) {
  const mark = /\.[cm]?[jt]s$/.test(file) ? '//' : '#';
  const comment = word => (word ? ` ${mark} ${word}` : '');
  return text.replace(/^(?!#!).+/gm, line => line + comment(note()));
}

const count = (words, word) => words.filter(other => other === word).length;
const notesIn = text => text.match(/note\d+x/g) ?? [];

function wordsIn(file, text) {
  if (!/\.(md|json)$/.test(file)) return text.match(/\w+/g) ?? [];
  const value = file.endsWith('.md') ? parseYaml(text.split('---')[1], { uniqueKeys: false }) : parseJsonc(text);
  return JSON.stringify(value ?? '').match(/\w+|\*+/g) ?? [];
}

function expectNothingLost(place, file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  const [reader, bounds] = [
    new ProjectReader({ ...thisMachine(place.env), distDir: `${process.cwd()}/dist` }),
    { project: place.project },
  ];

  for (const { fix, rule, file: found } of checkSnapshot(reader, bounds).findings) {
    if (!fix || fix.repair || (fix.file ?? found) !== file || (rule === 'comment' && !fix.safe)) continue;
    let after;
    try {
      after = fixedText(fix, file, text);
    } catch (error) {
      if (error instanceof EditRefused && !fix.safe) continue;
      throw new Error(`${rule} on\n${text}`, { cause: error });
    }
    expect(notesIn(after), `${rule} keeps the comments of\n${text}`).toEqual(expect.arrayContaining(notesIn(text)));
    const [old, now] = [wordsIn(file, text), wordsIn(file, after)];
    const onlyDrops = old.some(word => !now.includes(word)) && now.every(word => count(now, word) <= count(old, word));
    expect(fix.safe && onlyDrops, `${rule} drops a key or a value of\n${text}`).toBe(false);
  }

  fixProject(reader, bounds, { unsafe: false });
  expect(notesIn(fs.readFileSync(file, 'utf8')), text).toEqual(expect.arrayContaining(notesIn(text)));
}

export function expectFixesOfScriptToLoseNothing(place, file) {
  const text = fs.readFileSync(file, 'utf8');
  for (const seed of SEEDS) expectNothingLost(place, file, asScript(file, text, notes(seed)));
}

/** Writes the hook file with comments all over it, as JSON and as YAML, and applies each fix alone and the safe ones together. */
export function expectFixesToLoseNothing(place, { source, text, root }) {
  const skill = path.join(place.project, SKILL);
  for (const seed of SEEDS) {
    if (source.format !== 'frontmatter') expectNothingLost(place, source.path, asJson(text, notes(seed)));
    if (!root?.value?.hooks) continue;
    for (const style of ['block', 'flow'])
      expectNothingLost(place, skill, asYaml(root.value.hooks, notes(seed), style));
  }
}
