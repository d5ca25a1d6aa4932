import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { configurations } from '../../.vscode/launch.json';
import { tasks } from '../../.vscode/tasks.json';
import { placeWith } from '../support/cli.mjs';

it('prepares a fresh copy of the demo where F5 looks for it', () => {
  const { home, env } = placeWith({});
  const [launch] = configurations;
  const expand = text => text.replace('${userHome}', home);
  const prepare = () =>
    execFileSync(process.execPath, tasks.find(task => task.label === launch.preLaunchTask).args, { env });
  const settings = `${expand(launch.args.at(-1))}/.claude/settings.json`;

  prepare();
  fs.writeFileSync(settings, 'edited while debugging');
  prepare();

  expect(fs.readFileSync(settings, 'utf8')).toBe(fs.readFileSync('demo/project/.claude/settings.json', 'utf8'));
  expect(fs.readdirSync(expand(launch.env.CLAUDE_CONFIG_DIR))).toContain('settings.json');
  expect(fs.readdirSync(expand(launch.env.HOOKWRIGHT_MANAGED_DIR))).toEqual([]);
});
