// The plugin's PostToolUse hook. It is a bundle of its own, since loading the command line takes longer than an
// unrelated edit should wait.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isUnrelated, projectOfEdit } from '../node/claude-plugin/watch-list';
import { statsOf } from '../node/files/paths';
import { thisMachine } from '../node/machine';

interface Payload {
  cwd?: string;
  tool_input?: { file_path?: unknown };
}

function afterEdit({ cwd = '.', tool_input }: Payload): void {
  if (typeof tool_input?.file_path !== 'string') return;
  const machine = thisMachine();
  const path = resolve(cwd, tool_input.file_path);
  const project = projectOfEdit(path, resolve(process.env.CLAUDE_PROJECT_DIR || cwd), machine);
  // A dry run's sample names a file that is not there.
  if (!statsOf(path)?.isFile() || isUnrelated(path, project, machine)) return;

  const cli = join(__dirname, 'cli.js');
  process.argv = [process.execPath, cli, 'check-edit', path, '-C', project];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- in this process, to save a second start of Node.
  require(cli);
}

afterEdit(JSON.parse(readFileSync(0, 'utf8')) as Payload);
