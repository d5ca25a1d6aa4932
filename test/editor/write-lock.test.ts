import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { withWriteLock } from '../../src/node/files/write-lock';
import { thisMachine } from '../../src/node/machine';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { command, pickItem } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
let place, page, home, close;

beforeAll(async () => {
  ({ place, page, home, close } = await openSidebar({ files: { [SETTINGS]: {} } }));
});
afterAll(() => close?.());

it('waits for another writer, and installs a recipe on top of what that wrote', async () => {
  await command(page, 'Hookwright: Add a Recipe');
  await pickItem(page, 'Block destructive commands');
  await page.locator('.multiDiffEditor').getByText('onFailure').waitFor();
  await withWriteLock(thisMachine({ ...place.env, HOME: home }), async () => {
    await pickItem(page, 'Install');
    await sleep(2000);
    expect(place.read(SETTINGS)).not.toContain('guardrails.cjs');
    fs.writeFileSync(`${place.project}/${SETTINGS}`, JSON.stringify(settings('Stop', hook('theirs'))));
  });
  await expect.poll(() => place.read(SETTINGS)).toMatch(/theirs[^]*guardrails\.cjs/);
});
