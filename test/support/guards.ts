import fs from 'node:fs';
import path from 'node:path';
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

/**
 * A guard as it is installed, called in this process: there are too many inputs to start it for each.
 * It is only handed text, so no command is performed.
 */
export function installedGuard(id, { files = {}, folders = {} } = {}) {
  const place = placeWith({ dir: 'my shop', files });
  const { home, project } = { ...place, ...folders };
  const source = fs
    .readFileSync(installRecipe(place, id).script, 'utf8')
    .replace(/^import (.*) from 'node:(.*)';$/gm, "const $1 = modules['$2'];")
    .replace('process.exit(2)', 'return true');
  const run = new Function('modules', 'process', 'console', source);

  function blocks(tool_name, tool_input, cwd = project) {
    const readFileSync = () => JSON.stringify({ tool_name, tool_input, cwd });
    const modules = { fs: { ...fs, readFileSync }, os: { homedir: () => home }, path, 'path/posix': path.posix };
    return run(modules, { env: { CLAUDE_PROJECT_DIR: project } }, { error() {} }) === true;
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
