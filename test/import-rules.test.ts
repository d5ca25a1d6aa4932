import { ESLint } from 'eslint';
import fs from 'node:fs';
import tseslint from 'typescript-eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

async function isRefused(filePath, name) {
  const [{ messages }] = await eslint.lintText(`import '${name}';\n`, { filePath });
  return messages.some(({ ruleId }) => ruleId === 'no-restricted-imports');
}

it.for([
  ['src/core/a.ts', 'vscode'],
  ['src/core/a.ts', 'node:fs'],
  ['src/core/a.ts', 'path'],
  ['src/core/a.ts', 'vscode-languageserver/node'],
  ['src/core/a.ts', 'preact'],
  ['src/core/checking/rules/a.ts', '../../../node/regex'],
  ['src/core/spec/a.ts', '../configuration/tree'],
  ['src/core/spec/a.ts', '../wording'],
  ['src/core/a.ts', './configuration/tree'],
  ['src/core/secrets/a.ts', '../configuration/tree'],
  ['src/core/configuration/edit/a.ts', '../../checking/rules/rule'],
  ['src/core/checking/rules/scripts/a.ts', '../../../running/dry-run/plan'],
  ['src/core/checking/a.ts', '../editing/sidebar/intent'],
  ['src/core/running/cases/a.ts', '../../history/outcomes/outcome'],
  ['src/core/history/a.ts', '../editing/sidebar/intent'],
  ['src/core/editing/a.ts', 'node:fs'],
  ['src/core/guardrails/a.ts', '../running/probe/script'],
  ['src/core/running/probe/a.ts', '../../guardrails/shell/bash'],
  ['src/core/running/probe/a.ts', '../../history/call'],
  ['src/guard/a.ts', '../node/files/read-content'],
  ['src/guard/a.ts', '../node/run/gate'],
  ['src/guard/a.ts', 'node:child_process'],
  ['src/node/files/paths.ts', './read-content'],
  ['src/node/files/checkout.ts', '../run/ask-git'],
  ['src/node/run/ask-git.ts', 'which'],
  ['src/node/cases/a.ts', '../../guard/main'],
  ['src/node/probe/a.ts', '../run/ask-git'],
  ['src/node/run/a.ts', '../../guard/main'],
  ['src/server/a.ts', '../guard/main'],
  ['src/cli/a.ts', '../guard/main'],
  ['src/cli/a.ts', '../node/run/ask-git'],
  ['src/protocol/a.ts', '../extension/main'],
  ['src/node/a.ts', 'vscode'],
  ['src/node/files/a.ts', 'node:child_process'],
  ['src/node/files/a.ts', '../run/gate'],
  ['src/node/a.ts', './run/gate'],
  ['src/server/a.ts', 'vscode'],
  ['src/server/a.ts', '../node/run/gate'],
  ['src/server/a.ts', 'node:child_process'],
  ['src/cli/a.ts', '../node/run/spawn'],
  ['src/cli/a.ts', '../server/workspace'],
  ['src/extension/features/run/a.ts', '../sidebar/view'],
  ['src/extension/features/run/a.ts', '../../../node/run/spawn'],
  ['src/extension/writing/a.ts', '../features/run/panel'],
  ['webview/run/a.tsx', 'vscode'],
  ['webview/run/a.tsx', '../../src/core/configuration/hook'],
])('%s may not import %s', async ([file, name]) => {
  expect(await isRefused(file, name)).toBe(true);
});

it.for([
  ['src/core/a.ts', './spec/shape'],
  ['src/core/configuration/a.ts', '../secrets/patterns'],
  ['src/core/running/probe/a.ts', '../../checking/code/reading'],
  ['src/core/editing/a.ts', '../history/call'],
  ['src/extension/features/run/a.ts', '../../../node/run/gate'],
  ['src/guard/a.ts', '../node/files/machine-facts'],
  ['src/guard/a.ts', '../node/run/ask-git'],
  ['webview/run/a.tsx', '../../src/core/spec/events'],
])('%s may import %s', async ([file, name]) => {
  expect(await isRefused(file, name)).toBe(false);
});

it.for([
  ['/^[a-z]:/i.test(path)', true],
  ['/^([A-Za-z]):/.exec(path)', true],
  ['uri.fsPath', true],
  ['const { fsPath } = uri', true],
  ["import { resolve } from 'node:path'", true],
  ["import { normalize } from 'pathe'", true],
  ["import { join } from 'pathe'", true],
  ['path.startsWith(project)', true],
  ['path.startsWith(`${machine.configDir}/`)', true],
  ["import { basename } from 'pathe'", false],
  ["folder.startsWith('.')", false],
])('outside the owner of paths, %s is refused: %s', async ([code, refused]) => {
  const [{ messages }] = await eslint.lintText(`${code};\n`, { filePath: 'src/extension/a.ts' });
  expect(messages.some(({ ruleId }) => ruleId === 'no-restricted-syntax')).toBe(refused);
});

it('has no utils, common or shared folder', () => {
  const paths = ['src', 'webview'].flatMap(folder => fs.readdirSync(folder, { recursive: true }));
  expect(paths.filter(name => /(^|\/)(utils?|common|shared)(\/|\.|$)/.test(name))).toEqual([]);
});
