// Measures each speed target beside its baseline. `npm run bench -- NAME…` runs only some.
import os from 'node:os';

const PARTS = [
  'check',
  'growth',
  'fix',
  'edit-hook',
  'guardrails',
  'keystroke',
  'dry-run',
  'trace',
  'confirm',
  'probe',
  'outcomes',
  'activation',
  'vsix',
];
const wanted = process.argv.slice(2);
const unknown = wanted.find(name => !PARTS.includes(name));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not a part of the benchmark: use ${PARTS.join(', ')}.`);
  process.exit(2);
}

console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.version}\n`);
for (const part of PARTS.filter(name => wanted.length === 0 || wanted.includes(name))) {
  const { measure } = await import(`./${part}.mjs`);
  for (const { work, figure, target, holds } of await measure()) {
    console.log(`${holds ? 'holds ' : 'MISSED'}  ${work}: ${figure} (target: ${target})`);
    if (!holds) process.exitCode = 1;
  }
}
