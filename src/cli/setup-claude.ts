import { dirname } from 'node:path';
import { removedText, setUpText, upToDateText } from '../core/editing/claude-plugin/notices';
import { isSetUp, planRemoval, planSetUp, tidyAfterRemoval, whyPluginIsIdle } from '../node/claude-plugin/install';
import { withWriteLock } from '../node/files/write-lock';
import { commit } from '../node/files/writer';
import { thisMachine, type Machine } from '../node/machine';
import { parseCommand, type Command } from './command';
import { printJson, printLines } from './output';

/** This program is dist/cli.js in its package. */
const PACKAGE_ROOT = dirname(__dirname);

export const setupClaude: Command = {
  usage: 'setup-claude',
  summary: 'Write or update the plugin with which Claude checks the hooks that it writes, in your Claude folder',
  help: ['--remove  Take the plugin out again'],
  async run(args) {
    const { values, project, json } = parseCommand(args, { remove: { type: 'boolean' } });
    const machine = thisMachine();
    const { text, ...result } = await withWriteLock(machine, () =>
      values.remove ? remove(machine) : setUp(machine, project),
    );
    if (json) printJson({ kept: [], warnings: [], ...result });
    else printLines([text]);
    return 0;
  },
};

interface Result {
  text: string;
  folder: string;
  action: 'written' | 'updated' | 'removed' | 'none';
  files: string[];
  kept?: string[];
  warnings?: string[];
}

function setUp(machine: Machine, project: string): Result {
  const wasThere = isSetUp(machine);
  const { folder, writes, bounds } = planSetUp(machine, PACKAGE_ROOT);
  commit(writes, bounds);
  const idle = whyPluginIsIdle(machine, project);
  const result = { folder, files: writes.map(({ path }) => path), warnings: idle ? [idle] : [] };
  return writes.length === 0
    ? { ...result, action: 'none', text: upToDateText(folder, idle) }
    : { ...result, action: wasThere ? 'updated' : 'written', text: setUpText(folder, wasThere, idle) };
}

function remove(machine: Machine): Result {
  const { folder, writes, bounds } = planRemoval(machine, PACKAGE_ROOT);
  const files = writes.map(({ path }) => path);
  if (writes.length === 0)
    return {
      folder,
      files,
      action: 'none',
      text: `Hookwright has set nothing up in ${folder}, so nothing was removed.`,
    };
  commit(writes, bounds);
  const kept = tidyAfterRemoval(machine, writes);
  return { folder, files, kept, action: 'removed', text: removedText(folder, kept) };
}
