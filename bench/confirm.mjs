import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { loadSource } from '../scripts/load-source.mjs';
import { findClaudeCode } from '../scripts/programs.mjs';
import { converse } from '../test/support/claude-code.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

const CALL = { tool: 'Bash', input: { command: 'npm test', description: 'Run the tests' } };

export async function measure() {
  const claude = (process.env.CLAUDE_CODE_BIN = findClaudeCode());
  const source = await loadSource('src/cli/run-hooks.ts', 'src/cli/run-arguments.ts', 'src/node/machine.ts');
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] };
  const place = scratch({ files: { '.claude/settings.json': { hooks } } });
  const args = ['PreToolUse', '--real', '--claude', claude, '--json', '-C', place.project];
  const host = { machine: source.thisMachine(place.env), trusted: true, consent: async () => true };

  function requireBlock({ blocked }) {
    if (!blocked) throw new Error('The hook did not block.');
  }
  async function wholeProcess() {
    const { stdout } = await promisify(execFile)(process.execPath, ['dist/cli.js', 'run', ...args], { env: place.env });
    requireBlock(JSON.parse(stdout).real);
  }
  const [bare, confirm, command] = await inTurns(
    15,
    () => timed(() => converse(place, { steps: [CALL], args: ['--no-session-persistence', '--strict-mcp-config'] })),
    () => timed(async () => requireBlock(await source.confirmed(claude, await source.parseRun(args, []), host))),
    () => timed(wholeProcess),
  );
  place.remove();
  const row = (work, time) => ({
    work,
    figure: `${ms(time)}, ${(time / bare).toFixed(2)} times Claude Code alone on the same script`,
    target: 'at most 1.3 times',
    holds: time / bare <= 1.3,
  });
  return [row('Confirm in Claude Code', confirm), row('run --real, whole process', command)];
}
