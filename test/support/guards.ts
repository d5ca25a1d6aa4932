import { transformSync } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { expect } from 'vitest';
import { placeWith } from './cli.mjs';
import { installRecipe } from './recipes';

export const WINDOWS = { home: 'C:\\Users\\Zoë Ng', project: 'c:\\Users\\Zoë Ng\\my shop' };

/** One to a line, as typed, with ⏎ for a line break. */
export const lines = (texts: TemplateStringsArray) =>
  texts.raw[0]
    .trim()
    .split(/\n\s*/)
    .map(line => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('$\\{', '${'));

const BLOCKED = new Error('exit 2');

/** Stands in for `process.exit`, which does not return either. */
function exit(code) {
  throw code === 2 ? BLOCKED : new Error(`The guard exited ${code}.`);
}

/**
 * A guard as it is installed, called in this process: there are too many inputs to start it for each.
 * It is only handed text, so no command is performed.
 */
export function installedGuard(id, { files = {}, folders = {} } = {}) {
  const place = placeWith({ dir: 'my shop', files });
  const { home, project } = { ...place, ...folders };
  const { script } = installRecipe(place, id);
  const { code } = transformSync(fs.readFileSync(script, 'utf8'), { format: 'cjs' });
  const run = compileFunction(code, ['require', 'process', 'console'], { filename: script });

  function blocks(tool_name, tool_input, cwd = project) {
    const modules = {
      'node:fs': { ...fs, readFileSync: () => JSON.stringify({ tool_name, tool_input, cwd }) },
      'node:os': { homedir: () => home },
      'node:path': path,
      'node:path/posix': path.posix,
    };
    try {
      run(name => modules[name], { env: { CLAUDE_PROJECT_DIR: project }, exit }, { error() {} });
      return false;
    } catch (thrown) {
      if (thrown === BLOCKED) return true;
      throw thrown;
    }
  }

  function check(tool, { block = [], allow = [] }, field = 'command') {
    const isBlocked = text => blocks(tool, { [field]: text.replace('{{HOME}}', home) });
    expect({ missed: block.filter(text => !isBlocked(text)), falseAlarms: allow.filter(isBlocked) }).toEqual({
      missed: [],
      falseAlarms: [],
    });
  }
  return { place, blocks, check };
}
