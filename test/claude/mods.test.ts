// What a mod can change is recorded in fixtures/recorded/mods.json.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { placeWith } from '../support/cli.mjs';
import { MOD_STYLES, pluginOf, REFUSED_STYLES } from '../support/mod-styles.mjs';

async function validated(files) {
  const { project, env } = placeWith({ files: pluginOf('plugin', files) });
  const args = ['plugin', 'validate', '--json', 'plugin'];
  const { stdout } = await promisify(execFile)(process.env.CLAUDE_CODE_BIN, args, { cwd: project, env }).catch(
    failure => failure,
  );
  return JSON.parse(stdout).contents[0];
}

it.for(MOD_STYLES)('finds the events of a mod past %s', async ([, files, events]) => {
  expect((await validated(files)).modules[0].uses.events).toEqual(events);
});

it.for(REFUSED_STYLES)('refuses a mod whose event is %s', async ([, files]) => {
  expect((await validated(files)).errors[0].message).toContain('not a string literal');
});
