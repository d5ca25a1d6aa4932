import fs from 'node:fs';
import { expect, it } from 'vitest';
import { hookwright, placeWith } from '../support/cli.mjs';

const manual = fs.readFileSync('docs/command-line.md', 'utf8');
const sectionOf = name => manual.split(/^## /m).find(section => section.startsWith(`${name}\n`)) ?? '';

it('lines up the options of each command, and lists only those that the manual explains', async () => {
  const { stdout } = await hookwright(placeWith({}), ['--help']);
  const commands = stdout.split('\n\n').filter(part => part.startsWith('  '));
  expect(commands.length).toBeGreaterThan(5);
  for (const text of commands) {
    const [name] = text.trim().split(/\s/);
    const options = [...text.matchAll(/^ +(--[\w-]+).*? {2,}/gm)];
    expect(new Set(options.map(([start]) => start.length)).size, name).toBeLessThan(2);
    for (const [, option] of options) expect(sectionOf(name), name).toContain(`\`${option}`);
  }
});

it('names a misspelled option, and points to the help', async () => {
  const { code, stderr } = await hookwright(placeWith({}), ['check', '--fixx']);
  expect([code, stderr]).toEqual([2, "hookwright: Unknown option '--fixx'.\nSee hookwright --help.\n"]);
});
