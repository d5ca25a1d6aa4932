// What Verify Stop hook and the samples of an agent's hooks rest on.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { MOST_STOP_BLOCKS } from '../../src/core/spec/events';
import { converse, play } from '../support/claude-code.mjs';
import { command, placeWith, settings } from '../support/cli.mjs';
import { SUBAGENT_TASK } from '../support/scripted-model.mjs';

it('treats the exit 2 of an asyncRewake Stop hook as a block, with stop_hook_active and the same limit', async () => {
  const hook = command('cat >> passes; echo Go on >&2; exit 2', { asyncRewake: true });
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', hook) } });
  const active = () => place.read('passes').match(/(?<="stop_hook_active":)\w+/g);
  async function stay() {
    await expect.poll(() => active().length, { timeout: 50_000 }).toBeGreaterThan(MOST_STOP_BLOCKS.count);
    // Time for a turn that must not come.
    await sleep(1000);
  }
  const { turns } = await converse(place, { stay });
  expect(active()).toEqual(['false', ...Array(MOST_STOP_BLOCKS.count).fill('true')]);
  expect(turns).toHaveLength(MOST_STOP_BLOCKS.count + 1);
});

it("names the agent in the payloads of its own file's hooks", async () => {
  const hooks = {
    ...settings('PreToolUse', command('cat > call')).hooks,
    ...settings('Stop', command('cat > stop')).hooks,
  };
  const place = placeWith({
    files: { '.claude/agents/a.md': `---\nname: reviewer\ndescription: R\nhooks: ${JSON.stringify(hooks)}\n---\nGo` },
    home: { '.claude.json': { projects: { '{{PROJECT}}': { hasTrustDialogAccepted: true } } } },
  });
  const input = { description: 'task', prompt: SUBAGENT_TASK, subagent_type: 'reviewer', run_in_background: false };
  await play(place, {
    steps: [{ tool: 'Agent', input }],
    subagentSteps: [{ tool: 'Bash', input: { command: 'true' } }],
  });
  for (const file of ['call', 'stop'])
    expect(JSON.parse(place.read(file))).toMatchObject({ agent_type: 'reviewer', agent_id: expect.any(String) });
});
