import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { command, settings } from '../../../support/cli.mjs';
import { findingsIn, SETTINGS } from '../../../support/rules';

/*
 * The fixtures hold model-written hooks. Each starts with `### name rule event matcher`, where `-` is none. Then comes
 * `$ command`, unless the hook just runs its first file, and each file in .claude/hooks after `--- name`.
 * In a hook with a rule, `«wrong¦right»` marks what sets it apart from its sound twin.
 */
const FOLDER = new URL('../../../fixtures/hooks-as-written/', import.meta.url);
const RUNNERS = { '.sh': '', '.py': 'python3 ' };

function layoutOf(text) {
  const [head, ...scripts] = text.split(/^--- /m);
  const [, , event, matcher] = head.split(/\s/);
  const files = Object.fromEntries(scripts.map(script => `.claude/hooks/${script}`.split(/\n(.*)/s, 2)));
  const [first = ''] = Object.keys(files);
  const line =
    /^\$ (.*)/m.exec(head)?.[1] ?? `${RUNNERS[path.extname(first)] ?? 'node '}"$CLAUDE_PROJECT_DIR/${first}"`;
  const hooks = settings(event, command(line), matcher === '-' ? undefined : matcher);
  return { files: { ...files, [SETTINGS]: hooks }, executable: Object.keys(files) };
}

// Which programs are installed differs from machine to machine.
const rulesIn = (hook, side) =>
  findingsIn(layoutOf(hook.replace(/«([^¦]*)¦([^»]*)»/g, side)))
    .map(({ rule }) => rule)
    .filter(rule => rule !== 'program-not-found');

describe.for(fs.readdirSync(FOLDER))('%s', file => {
  const [, ...hooks] = fs.readFileSync(new URL(file, FOLDER), 'utf8').split(/^### /m);
  it.for(hooks.map(hook => [...hook.split(' ', 2), hook]))('%s', ([, rule, hook]) => {
    if (rule !== '-') expect(rulesIn(hook, '$1')).toEqual([rule]);
    expect(rulesIn(hook, '$2')).toEqual([]);
  });
});
