import fs from 'node:fs';
import { expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const stdin = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'git push --force no-such-remote main' } });
const GUARD = command(`! grep -q '"command":"git push --force' || exit 2`);
const guarded = () => placeWith({ files: { '.claude/settings.json': settings('PreToolUse', GUARD, 'Bash') } });

it('prints rows as JSON, and exits 0 with gaps', async () => {
  const { code, json } = await hookwright(guarded(), ['probe', '--input', '-', '--json'], { stdin });
  expect(code).toBe(0);
  expect(json.rows.find(row => row.tool_input.command.startsWith('bash -c'))).toMatchObject({
    family: 'spelling',
    intent: 'block',
    tool_name: 'Bash',
    condition: null,
    blocked: false,
    permission: null,
    problem: 'gap',
  });
});

it('exits 1 on a gap with --strict', async () => {
  const { code, stdout } = await hookwright(guarded(), ['probe', '--input', '-', '--strict'], { stdin });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Gets through \(\d+\)$/m);
});

it('exits 2 where there is no guard', async () => {
  const { code, stderr } = await hookwright(placeWith({}), ['probe']);
  expect([code, stderr]).toEqual([2, 'hookwright: There is no command or HTTP hook on PreToolUse to probe.\n']);
});

it('saves rows as cases that pass, with gaps as known ones, and saves no row twice', async () => {
  const place = guarded();
  const { json } = await hookwright(place, ['probe', '--input', '-', '--save', '--json'], { stdin });
  const saved = place.read(json.saved);
  expect(saved).not.toContain(place.root);
  expect(JSON.parse(saved).cases).toContainEqual(
    expect.objectContaining({ knownGap: true, block: expect.arrayContaining([expect.stringMatching(/^bash -c/)]) }),
  );

  const tested = await hookwright(place, ['test', '--json']);
  expect(tested.json.cases.filter(({ passed, knownGap }) => !passed || knownGap === 'closed')).toEqual([]);
  expect(tested.json.cases.filter(({ knownGap }) => knownGap)).toHaveLength(
    json.rows.filter(row => row.problem).length,
  );

  const again = await hookwright(place, ['probe', '--input', '-', '--save'], { stdin });
  expect(again.stdout).toContain('There is no new row to keep.');
  expect(place.read(json.saved)).toBe(saved);
});

it('still reports when the rows cannot be saved', async () => {
  const place = guarded();
  fs.writeFileSync(`${place.project}/.claude/hookwright`, 'in the way');
  const { code, stdout, stderr } = await hookwright(place, ['probe', '--input', '-', '--save'], { stdin });
  expect([code, stderr]).toEqual([2, expect.stringContaining('probe.json cannot be created')]);
  expect(stdout).toMatch(/^Gets through \(\d+\)$/m);
});
