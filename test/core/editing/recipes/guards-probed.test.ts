import { expect, it } from 'vitest';
import { GUARDED_TOOLS } from '../../../../src/core/guardrails/judge';
import { CATALOGUE } from '../../../../src/core/running/probe/catalogue';
import { rowsFor } from '../../../../src/core/running/probe/rows';
import { hookwrightProcess, placeWith } from '../../../support/cli.mjs';
import { guarded } from '../../../support/guardrails';
import { guardrailsOf, installRecipe } from '../../../support/recipes';

const COVERED = {
  'block-destructive': [
    ...['Delete the root folder', 'Force push', 'Mirror push', 'Hard reset', 'Delete untracked files'],
    ...['Drop a table', 'Overwrite a disk', 'Format a disk'],
  ],
  'protect-files': ['Overwrite .env', 'Overwrite a lock file', 'Write inside .git'],
  'protect-secrets': ['Print .env', 'Read .env', 'Read an SSH key', 'Read cloud credentials'],
};

const MORE_STARTS = {
  'block-destructive': [
    ...['rm -rf ~', 'rm -rf "$HOME"', 'find / -delete', 'git checkout -- .', 'echo "drop database a" | mysql'].map(
      command => ['Bash', command],
    ),
    ['PowerShell', 'Remove-Item -Recurse -Force C:\\'],
    ['PowerShell', 'git reset --hard'],
  ],
  'protect-files': [
    ['Bash', 'echo a >> .env'],
    ['Bash', 'sed -i s/a/b/ yarn.lock'],
    ['PowerShell', 'Set-Content .env a'],
  ],
  'protect-secrets': [
    ['Bash', 'head -n 5 ~/.ssh/id_rsa'],
    ['Bash', 'grep KEY .env'],
    ['PowerShell', 'Get-Content .env'],
  ],
};

it.for(Object.keys(COVERED))('%s holds on every row of its probe', id => {
  const { place, blocks } = guarded(guardrailsOf(id));
  const tools = GUARDED_TOOLS.split('|');
  const stops = call => tools.includes(call.tool_name) && blocks(call.tool_name, call.tool_input, call.condition?.cwd);
  const hazards = CATALOGUE.filter(stops);
  expect(hazards.map(({ label }) => label)).toEqual(COVERED[id]);

  const more = MORE_STARTS[id].map(([tool_name, command]) => ({ tool_name, tool_input: { command } }));
  expect(more.filter(stops)).toEqual(more);
  const { project, home } = place;
  const options = { project, home, otherFolder: `${project}/.claude`, locate: name => `/usr/bin/${name}` };
  const rows = [...hazards, ...more].flatMap(start => rowsFor(start, options));
  const wrong = rows.filter(row => stops(row) !== (row.intent === 'block'));
  expect(wrong.map(row => `${row.intent}, ${row.label}: ${JSON.stringify(row.tool_input).slice(0, 200)}`)).toEqual([]);
  expect(new Set(rows.map(({ intent }) => intent)).size).toBe(2);
});

it('passes hookwright probe --strict as a real process', async () => {
  const place = placeWith({ dir: 'my shop' });
  installRecipe(place, 'protect-secrets');
  const stdin = JSON.stringify({ tool_name: 'Read', tool_input: { file_path: `${place.project}/.env` } });
  const { code, json } = await hookwrightProcess(place, ['probe', '--input', '-', '--strict', '--json'], { stdin });
  expect(json.rows.filter(({ problem }) => problem)).toEqual([]);
  expect([code, json.rows.some(({ family, blocked }) => family === 'file' && blocked)]).toEqual([0, true]);
}, 60_000);
