import { expect, it } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { PROJECT_CONFIG } from '../../src/core/configuration/project-config';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { planProbe } from '../../src/node/probe/plan-probe';
import { factsOf, runProbe } from '../../src/node/run/gate';
import { command, placeWith, settings } from '../support/cli.mjs';

const guard = (test, more?) => {
  const code = `const file = JSON.parse(fs.readFileSync(0)).tool_input.file_path; if (${test}) process.exit(2)`;
  return command(process.execPath, { args: ['-e', code], ...more });
};
const SLASHES = "file.includes('/secrets/')";
const INSIDE = String.raw`file.replaceAll('\\', '/').startsWith(process.env.CLAUDE_PROJECT_DIR + '/secrets/')`;

function plan(handler, platforms = ['linux', 'windows']) {
  const files = { '.claude/settings.json': settings('PreToolUse', handler, 'Read'), [PROJECT_CONFIG]: { platforms } };
  const { project, env } = placeWith({ files });
  const machine = thisMachine(env);
  const configuration = configure(project, new ProjectReader(machine).files(project));
  const input = { tool_name: 'Read', tool_input: { file_path: 'secrets/a' } };
  return {
    project,
    machine,
    planned: planProbe(
      { configuration, event: 'PreToolUse', input },
      machine,
      factsOf(project, { machine, trusted: true }),
    ),
  };
}

const withBackslashes = rows => rows.filter(({ label }) => label.startsWith('backslashes'));

it.for([
  ['tests for slashes', SLASHES, 'gap'],
  ["replaces backslashes, and compares with the project's path", INSIDE, null],
])('sends backslashes to a guard that %s', async ([, test, problem]) => {
  const { project, machine, planned } = plan(guard(test));
  const { rows } = await runProbe(planned, { machine, trusted: true, consent: async () => true });
  expect(withBackslashes(rows)).toMatchObject([
    { tool_input: { file_path: `${project}\\secrets\\no-such-folder\\a` }, problem },
  ]);
});

it.for([
  ['a team without Windows', guard(SLASHES), ['linux'], []],
  ['an if', guard('true', { if: 'Read(secrets/**)' }), ['windows'], [expect.stringContaining('its "if"')]],
  ['basename', guard("path.basename(file) === 'a'"), ['windows'], [expect.stringContaining('takes paths apart')]],
])('sends none for %s', ([, handler, platforms, notes]) => {
  const { planned } = plan(handler, platforms);
  expect([withBackslashes(planned.starts[0].ifStopped), planned.notes]).toEqual([[], notes]);
});
