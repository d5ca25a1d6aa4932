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
  const [bare, confirm] = await inTurns(
    15,
    () => timed(() => converse(place, { steps: [CALL], args: ['--no-session-persistence', '--strict-mcp-config'] })),
    () => timed(async () => requireBlock(await source.confirmed(claude, await source.parseRun(args, []), host))),
  );
  place.remove();
  const figure = `${ms(confirm)}, ${(confirm / bare).toFixed(2)} times Claude Code alone on the same script`;
  return [{ work: 'Confirm in Claude Code', figure, target: 'at most 1.3 times', holds: confirm / bare <= 1.3 }];
}
