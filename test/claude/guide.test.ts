// Follows docs/guide.md in one shell, with the packed command line and the pinned Claude Code.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { placeWith } from '../support/cli.mjs';
import { pack } from '../support/packed.mjs';

const STEP = /```sh\n([^]*?)```\n(?:\n```text\n([^]*?)```)?/g;
const ENDED = /^step ended with (\d+)$/m;

it('does and prints what the guide says', { timeout: 240_000 }, () => {
  const steps = [...fs.readFileSync('docs/guide.md', 'utf8').matchAll(STEP)];
  const place = placeWith();
  fs.mkdirSync(`${place.root}/bin`);
  fs.symlinkSync(process.env.CLAUDE_CODE_BIN, `${place.root}/bin/claude`);
  const env = {
    ...place.env,
    PATH: `${place.root}/bin:${place.env.PATH}`,
    HOOKWRIGHT: pack(place),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
  };
  const script = steps.map(([, commands]) => `${commands}echo "step ended with $?"\n`).join('');
  const { stdout, stderr } = spawnSync('/bin/sh', ['-c', script], { cwd: place.project, env, encoding: 'utf8' });
  const printed = stdout.split(ENDED);

  expect(steps.length).toBeGreaterThan(5);
  for (const [index, [, commands, shown = '']] of steps.entries()) {
    const [output, exitCode] = printed.slice(2 * index);
    expect(exitCode, `${commands}${output}${stderr}`).toBe(shown.includes('error:') ? '1' : '0');
    for (const part of shown.split(/…|\n/)) expect(output, commands).toContain(part.trim());
  }
});
