// Every Node process of a traced hook loads this first, through NODE_OPTIONS. It leaves a library's process alone.
import fs from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { versionOfHook } from '../../src/core/guardrails/answer';
import { isLibrary, now, openLog, write } from './log';

/** These run the hook's script in their own process, where tsx starts another. */
const RUNNER = /[\\/]node_modules[\\/](ts-node|zx)[\\/]/;

function runsOwnCode(): boolean {
  const [, script] = process.argv;
  const isInline = process.execArgv.some(flag => /^(-e|-pe?|--eval|--print)(=|$)/.test(flag));
  if (isInline || script === undefined) return true;
  const file = fs.existsSync(script) ? fs.realpathSync(script) : script;
  return !isLibrary(file) || RUNNER.test(file);
}

/* eslint-disable @typescript-eslint/no-require-imports -- a library's process does not load the inspector */
function start(): void {
  const [, script = ''] = process.argv;
  if (script.endsWith('.cjs') && fs.existsSync(script) && versionOfHook(fs.readFileSync(script, 'utf8'))) {
    write({ kind: 'untraced', what: script, why: 'generated' });
    return;
  }
  if (!isSupported) {
    write({ kind: 'untraced', what: `Node ${process.versions.node}`, why: 'failed' });
    return;
  }
  const since = now();
  if ((require('node:inspector') as typeof import('node:inspector')).url()) {
    write({ kind: 'untraced', what: 'node --inspect', why: 'conflict' });
    return;
  }
  (require('./follow') as typeof import('./follow')).follow(since);
}

const isSupported = parseInt(process.versions.node) >= 20 && !process.versions.bun && !process.versions.deno;

try {
  if (isMainThread && runsOwnCode() && openLog()) start();
} catch {
  write({ kind: 'untraced', what: 'Node', why: 'failed' });
}
for (const { filename: file } of [module, ...module.children]) Reflect.deleteProperty(require.cache, file);
