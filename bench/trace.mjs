import fs from 'node:fs';
import path from 'node:path';
import { loadSource } from '../scripts/load-source.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

/** 24 rules of four lines. None fits the sample, so each is tested. */
const rules = rule => Array.from({ length: 24 }, (_, index) => rule(index)).join('\n');

const SHELL = `input=$(cat)
command=$(printf %s "$input" | sed -n 's/.*"command":"\\([^"]*\\)".*/\\1/p')
${rules(n => `if [ "\${command#*tool${n} }" != "$command" ]; then\n  echo "No tool${n}." >&2\n  exit 2\nfi`)}
exit 0
`;

const HOOKS = {
  bash: ['bash guard', `#!/bin/bash\n${SHELL}`],
  sh: ['sh guard', `#!/bin/sh\n${SHELL}`],
  Python: [
    'python3 guard',
    `import json, re, sys
data = json.load(sys.stdin)
command = data['tool_input']['command']
${rules(n => `pattern = r'\\btool${n}\\s'\nif re.search(pattern, command):\n    print('No tool${n}.', file=sys.stderr)\n    sys.exit(2)`)}
sys.exit(0)
`,
  ],
  JavaScript: [
    'node guard',
    `const fs = require('node:fs');
const data = JSON.parse(fs.readFileSync(0, 'utf8'));
const command = data.tool_input.command;
${rules(n => `if (/\\btool${n}\\s/.test(command)) {\n  console.error('No tool${n}.');\n  process.exit(2);\n}`)}
process.exit(0);
`,
  ],
};

async function measureHook(source, language, [starter, script]) {
  const name = `guard.${{ Python: 'py', JavaScript: 'js' }[language] ?? 'sh'}`;
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: starter.replace('guard', name) }] }] };
  const place = scratch({ files: { '.claude/settings.json': { hooks }, [name]: script } });
  const machine = { ...source.thisMachine(place.env), distDir: path.resolve('dist') };
  const host = { machine, scratch: `${place.root}/scratch`, trusted: true, consent: async () => true };

  async function dryRun(trace) {
    const configuration = source.readConfiguration(place.project, machine);
    const payload = source.payloadFor(source.eventNamed('PreToolUse'), {}, { ...place, scratch: host.scratch });
    const { report } = await source.dryRun(configuration, { event: 'PreToolUse', payload, trace }, host);
    const [handler] = report.handlers;
    if (handler.exitCode !== 0) throw new Error(`The hook in ${language} did not run.`);
    if (trace && handler.trace.decidedAt?.line !== 100) throw new Error(`The hook in ${language} was not traced.`);
  }
  function afterAnEdit(trace) {
    // A script that has not changed would not be parsed again.
    fs.appendFileSync(path.join(place.project, name), '\n');
    return timed(() => dryRun(trace));
  }
  const [plain, traced] = await inTurns(
    15,
    () => afterAnEdit(false),
    () => afterAnEdit(true),
  );
  place.remove();
  return {
    work: `A traced run of 100 lines of ${language}`,
    figure: `${ms(traced)}, against ${ms(plain)} plain`,
    target: 'within 2× plus 100 ms',
    holds: traced <= 2 * plain + 100,
  };
}

export async function measure() {
  const source = await loadSource(
    'src/node/run/gate.ts',
    'src/node/files/project-reader.ts',
    'src/node/machine.ts',
    'src/core/running/dry-run/samples.ts',
    'src/core/spec/events.ts',
  );
  const results = [];
  for (const [language, hook] of Object.entries(HOOKS)) results.push(await measureHook(source, language, hook));
  return results;
}
