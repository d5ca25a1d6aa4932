import { dirname } from 'node:path';
import type { Git } from '../files/checkout';

const TIME_LIMIT_MS = 3000;

/**
 * For subcommands that look at no working file, so that no filter, pager or monitor runs. With no protocol allowed, a
 * partial clone fetches nothing. Windows looks for a program in the current folder first.
 */
export const gitWith =
  (env: NodeJS.ProcessEnv): Git =>
  (folder, ...args) => {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- loading it costs the guardrails hook 3 ms
    const { spawnSync } = require('node:child_process') as typeof import('node:child_process');
    const inherited = Object.entries(env).filter(([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name));
    return spawnSync('git', ['--no-pager', '-c', 'core.fsmonitor=false', '-C', folder, ...args], {
      cwd: dirname(process.execPath),
      env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
      encoding: 'utf8',
      timeout: TIME_LIMIT_MS,
      windowsHide: true,
    });
  };
