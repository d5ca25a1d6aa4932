import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from 'vitest';
import { killTree, startProcess } from '../../src/node/run/spawn';
import { isRunning } from '../support/confirm.mjs';

it.for(['linux', 'darwin'])('ends an orphan’s children, and no bystander, as on %s', async (platform, context) => {
  const bystander = spawn('sleep', ['30']);
  // The subshell is orphaned, and job control puts its child in another group.
  const script = `( (bash -c 'set -m; sleep 30 & echo $!; wait') & ); sleep 30`;
  const hook = startProcess({ file: 'sh', args: ['-c', script] }, '/', process.env);
  const [child] = await once(hook.stdout, 'data');
  const real = process.platform;
  context.onTestFinished(() => void bystander.kill());
  Object.defineProperty(process, 'platform', { value: platform });
  try {
    killTree(hook.pid);
  } finally {
    Object.defineProperty(process, 'platform', { value: real });
  }
  await expect.poll(() => isRunning(child)).toBe(false);
  expect(isRunning(bystander.pid)).toBe(true);
});
