import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { loadSource } from '../scripts/load-source.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

const START = { tool_name: 'Bash', tool_input: { command: 'git push --force no-such-remote main' } };
const GUARD = new URL('../demo/project/.claude/hooks/guard.sh', import.meta.url);
const COMMAND = '"$CLAUDE_PROJECT_DIR"/guard.sh';

export async function measure() {
  const source = await loadSource(
    'src/node/run/gate.ts',
    'src/node/run/probe.ts',
    'src/node/probe/plan-probe.ts',
    'src/node/files/project-reader.ts',
    'src/node/machine.ts',
    'src/core/configuration/configuration.ts',
  );
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: COMMAND }] }] };
  const place = scratch({
    files: { '.claude/settings.json': { hooks }, 'guard.sh': fs.readFileSync(GUARD, 'utf8') },
    executable: ['guard.sh'],
  });
  const machine = source.thisMachine(place.env);

  function plan() {
    const configuration = source.configure(place.project, new source.ProjectReader(machine).files(place.project));
    const facts = source.factsOf(place.project, { machine, trusted: true });
    return source.planProbe({ configuration, event: 'PreToolUse', input: START }, machine, facts);
  }
  const probe = () => source.runProbe(plan(), { machine, trusted: true, consent: async () => true });
  const canaries = plan().exposed.flatMap(({ canaries }) => canaries(place.root));
  const { rows } = await probe();
  const controls = rows.flatMap(row => (row.problem && row.control) || []);
  const inputs = [...canaries, ...rows.filter(row => row.fires), ...controls].map(({ tool_name, tool_input }) =>
    JSON.stringify({ tool_name, tool_input }),
  );

  async function spawnBare() {
    const waiting = inputs.values();
    const options = { cwd: place.project, env: { ...place.env, CLAUDE_PROJECT_DIR: place.project } };
    const work = async () => {
      for (const input of waiting) {
        const child = spawn('/bin/sh', ['-c', COMMAND], options);
        child.stdin.on('error', () => {}).end(input);
        await once(child, 'close');
      }
    };
    await Promise.all(Array.from({ length: source.PROBE_PARALLELISM }, work));
  }
  const [bare, ours] = await inTurns(
    10,
    () => timed(spawnBare),
    () => timed(probe),
  );
  place.remove();
  return [
    {
      work: "A probe of the demo's guard",
      figure: `${ms(ours)} for ${inputs.length} runs, ${(ours / bare).toFixed(2)}× the bare spawns`,
      target: 'at most 1.2×',
      holds: ours / bare <= 1.2,
    },
  ];
}
