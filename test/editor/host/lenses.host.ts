import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, openInProject } from './workspace';

async function lensesOf(document) {
  const lenses = await vscode.commands.executeCommand('vscode.executeCodeLensProvider', document.uri);
  return lenses.map(({ range, command }) => `${range.start.line + 1} ${command.command} ${command.arguments[0].event}`);
}

describe('code lenses', () => {
  it('stand on each event and each handler, and follow unsaved text', async () => {
    const document = await openInProject('.claude/settings.json');
    await eventually(async () =>
      assert.deepEqual((await lensesOf(document)).slice(0, 3), [
        '3 hookwright.runEvent PreToolUse',
        '7 hookwright.runHook PreToolUse',
        '7 hookwright.probe PreToolUse',
      ]),
    );
    await vscode.window.activeTextEditor.edit(edit => edit.insert(new vscode.Position(0, 0), '\n'));
    await eventually(async () => assert.equal((await lensesOf(document))[0], '4 hookwright.runEvent PreToolUse'));
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  it("name an agent's Stop as SubagentStop", async () => {
    const text =
      '---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n---\n';
    const document = await openInProject('.claude/agents/a.md', text);
    await eventually(async () =>
      assert.deepEqual(await lensesOf(document), [
        '4 hookwright.runEvent SubagentStop',
        '6 hookwright.runHook SubagentStop',
        '6 hookwright.probe SubagentStop',
      ]),
    );
  });

  it("appear in a plugin being written, and not in another tool's file of the same name", async () => {
    const text = JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } });
    const plugin = await openInProject('plugins/p/hooks/hooks.json', text);
    await eventually(async () => assert.equal((await lensesOf(plugin)).length, 3));
    assert.deepEqual(await lensesOf(await openInProject('.cursor/hooks/hooks.json', text)), []);
  });
});
