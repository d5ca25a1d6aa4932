import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { eventually, openInProject } from './workspace';

const LOCAL = '.claude/settings.local.json';
const { executeCommand } = vscode.commands;

const inProject = name => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name).fsPath;
const groupOf = (matcher, handler) => ({ matcher, hooks: [{ type: 'command', command: 'true', ...handler }] });
const oneLine = (...groups) => JSON.stringify({ hooks: { PostToolUse: groups } });
const apply = ({ command }) => executeCommand(command.command, ...command.arguments);

const fixTitled = (document, title) =>
  eventually(async () => {
    const actions = await executeCommand('vscode.executeCodeActionProvider', document.uri, document.lineAt(0).range);
    const action = actions.find(action => action.title.includes(title));
    assert.ok(action, `No fix says ${title}`);
    return action;
  });

describe('quick fixes', () => {
  afterEach(async () => {
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    fs.rmSync(inProject(LOCAL), { force: true });
  });

  it('keep two findings on one line apart, prefer only the safe, and can be undone', async () => {
    const text = oneLine(groupOf('bash'), groupOf('edit', { timeout: 5000 }));
    const document = await openInProject(LOCAL, text);
    const second = await fixTitled(document, 'Change to "Edit"');
    assert.equal(second.isPreferred, true);
    assert.ok(!(await fixTitled(document, 'Change to 5')).isPreferred);

    await apply(second);
    assert.equal(document.getText(), text.replace('"edit"', '"Edit"'));
    assert.equal(fs.readFileSync(inProject(LOCAL), 'utf8'), text);
    await executeCommand('hookwright.undoEdit');
    assert.equal(document.getText(), text);
  });

  it('repair only a file that a finding names, and undo that', async function () {
    if (process.platform === 'win32') this.skip(); // which has no run bit
    const [script, other] = ['plain.sh', 'other.sh'].map(inProject);
    for (const path of [script, other]) fs.writeFileSync(path, '#!/bin/sh\n', { mode: 0o640 });
    const modeOf = path => fs.statSync(path).mode & 0o777;
    const text = oneLine(groupOf('Bash', { command: '"$CLAUDE_PROJECT_DIR"/plain.sh' }));
    const repair = await fixTitled(await openInProject(LOCAL, text), 'executable');

    await executeCommand('hookwright.repairFile', { action: 'make-executable', path: other });
    await apply(repair);
    assert.deepEqual([script, other].map(modeOf), [0o750, 0o640]);
    await executeCommand('hookwright.undoEdit');
    assert.equal(modeOf(script), 0o640);
  });
});
