import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { projectWith } from './projects.mjs';
import { inTurns, ms, timed } from './timing.mjs';

export async function measure() {
  const { project, home, env, remove } = projectWith(10);
  const node = (args, input) =>
    execFileSync(process.execPath, args, { cwd: project, env: { ...env, CLAUDE_PROJECT_DIR: project }, input });
  const { folder } = JSON.parse(node([path.resolve('dist/cli.js'), 'setup-claude', '--json']));
  const edit = name => {
    const file_path = path.join(project, name);
    fs.appendFileSync(file_path, '\n');
    const payload = JSON.stringify({ cwd: project, tool_name: 'Edit', tool_input: { file_path } });
    return timed(() => node([path.join(folder, 'dist/edit-hook.js')], payload));
  };
  const firstEdit = () => {
    fs.rmSync(path.join(home, '.claude/hookwright/cache'), { recursive: true, force: true });
    return edit('src/cart.js');
  };
  const [bare, first, related, unrelated] = await inTurns(
    60,
    () => timed(() => node(['-e', '0'])),
    firstEdit,
    () => edit('.claude/hooks/check-0.sh'),
    () => edit('src/cart.js'),
  );
  remove();
  const ratio = time => `${(time / bare).toFixed(2)}×`;
  const figure = `${ms(unrelated)}, ${ratio(unrelated)} the ${ms(bare)} of node -e 0; the first in a project, ${ratio(first)}; an edit of a hook's script, ${ratio(related)}`;
  return [
    { work: "The plugin's hook on an unrelated edit", figure, target: 'under 1.5×', holds: unrelated < 1.5 * bare },
  ];
}
