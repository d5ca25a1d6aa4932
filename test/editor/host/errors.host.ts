import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually } from './workspace';

/** The profile holds the throw-away home folder, and VS Code's logs beside it. */
function logText() {
  const logs = path.join(os.homedir(), '../data/logs');
  return fs
    .readdirSync(logs, { recursive: true, encoding: 'utf8' })
    .filter(name => /^Hookwright.*\.log$/.test(path.basename(name)))
    .map(name => fs.readFileSync(path.join(logs, name), 'utf8'))
    .join('\n');
}

describe('an unexpected error in a command', () => {
  it('is logged with its stack, and without its message', async () => {
    // Node's complaint about a path that is a number quotes the number.
    await vscode.commands.executeCommand('hookwright.saveCase', { event: 'Stop', project: 8675309 });
    await eventually(() => assert.match(logText(), /Unexpected TypeError\s+at /));
    assert.doesNotMatch(logText(), /8675309/);
  });
});
