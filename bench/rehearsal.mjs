import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { converse } from '../test/support/claude-code.mjs';
import { setup as useClaudeCode } from '../test/support/install-claude-code.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

const CALL = { tool: 'Bash', input: { command: 'npm test', description: 'Run the tests' } };

export async function measure() {
  useClaudeCode();
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] };
  const place = scratch({ files: { '.claude/settings.json': { hooks } } });
  const args = ['dist/cli.js', 'run', 'PreToolUse', '--real', '--claude', process.env.CLAUDE_CODE_BIN];

  async function confirm() {
    const { stdout } = await promisify(execFile)(process.execPath, [...args, '--json', '-C', place.project], {
      env: place.env,
    });
    if (!JSON.parse(stdout).real.blocked) throw new Error('The hook did not block.');
  }
  const [bare, ours] = await inTurns(
    15,
    () => timed(() => converse(place, { steps: [CALL], args: ['--no-session-persistence', '--strict-mcp-config'] })),
    () => timed(confirm),
  );
  place.remove();
  return [
    {
      work: 'run --real on one guard',
      figure: `${ms(ours)}, ${(ours / bare).toFixed(2)} times Claude Code alone on the same script`,
      target: 'at most 1.3 times',
      holds: ours / bare <= 1.3,
    },
  ];
}
