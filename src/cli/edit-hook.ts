// The plugin's PostToolUse hook. It is a bundle of its own, since loading the command line takes longer than an
// unrelated edit should wait.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isUnrelated } from '../node/claude-plugin/watch-list';
import { absolutePath, statsOf } from '../node/files/paths';
import { thisMachine } from '../node/machine';

interface Payload {
  cwd?: string;
  tool_input?: { file_path?: unknown };
}

function afterEdit({ cwd = '.', tool_input }: Payload): void {
  if (typeof tool_input?.file_path !== 'string') return;
  const path = absolutePath(cwd, tool_input.file_path);
  const project = absolutePath(process.env.CLAUDE_PROJECT_DIR || cwd);
  // A dry run's sample names a file that is not there.
  if (!statsOf(path)?.isFile() || isUnrelated(path, project, thisMachine())) return;

  const cli = join(__dirname, 'cli.js');
  process.argv = [process.execPath, cli, 'check-edit', path, '-C', project];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- in this process, to save a second start of Node.
  require(cli);
}

afterEdit(JSON.parse(readFileSync(0, 'utf8')) as Payload);
