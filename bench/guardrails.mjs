import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { loadSource } from '../scripts/load-source.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

export async function measure() {
  const { HOOK_FILE, PRESETS, RULE_FILE } = await loadSource('src/core/guardrails/rules.ts');
  const { PROTECTED_FILES, SECRET_FILES } = await loadSource('src/core/guardrails/usual-files.ts');
  const guardrails = [
    ...PRESETS.map(preset => ({ preset })),
    { changes: PROTECTED_FILES, then: 'block' },
    { reads: SECRET_FILES, then: 'block' },
    { runs: ['git commit', 'git push'], branch: ['main'], then: 'block' },
    { changes: ['db/migrations/**'], committed: true, then: 'block' },
    { runs: ['git status', 'git diff', 'pnpm test'], then: 'allow' },
  ];
  const hook = fs.readFileSync('dist/guardrails.cjs', 'utf8');
  const files = {
    [RULE_FILE]: { version: 1, guardrails },
    [HOOK_FILE]: hook,
    'src/cart.js': '',
    'db/migrations/1.sql': '',
  };
  const { project, env, remove } = scratch({ files });
  const options = { cwd: project, env: { ...env, CLAUDE_PROJECT_DIR: project } };
  execFileSync('git', ['init', '-q'], options);

  const node = (args, input) => () =>
    timed(() => {
      const { status, stderr } = spawnSync(process.execPath, args, { ...options, input });
      if (status !== 0) throw new Error(String(stderr));
    });
  const call = (tool_name, tool_input) => node([HOOK_FILE], JSON.stringify({ cwd: project, tool_name, tool_input }));
  const edit = name => call('Write', { file_path: path.join(project, name), content: 'a' });
  const [bare, command, change, withGit] = await inTurns(
    40,
    node(['-e', '0']),
    call('Bash', { command: 'cd src && grep -n "total" cart.js | head -5 > ../found.txt; git status --short' }),
    edit('src/cart.js'),
    edit('db/migrations/1.sql'),
  );
  remove();
  const ratio = time => `${(time / bare).toFixed(2)}×`;
  const figure = `${ms(command)}, ${ratio(command)} the ${ms(bare)} of node -e 0; an edit, ${ratio(change)}; an edit for which git is asked, ${ratio(withGit)}`;
  return [
    {
      work: 'The guardrails hook on a command',
      figure,
      target: 'at most 1.5×',
      holds: Math.max(command, change) <= 1.5 * bare,
    },
  ];
}
