// `check` starts from a bundle of its own and the code that the build compiled for it, which halves its time.
// Another version of V8 rejects that code, and compiles the source as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/cli/check.js`;
const cache = `${__dirname}/cli/check.cache`;

/** For the build, which saves its compiled code. */
export let checkScript: Script | undefined;

if (process.argv[2] === 'check') {
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  checkScript = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  (checkScript.runInThisContext() as (load: NodeJS.Require) => void)(require);
} else module.require('./cli/all.js');
