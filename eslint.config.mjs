import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const layer = (names, message) => ({ regex: `(^|/)\\.\\./(src/)?(${names.join('|')})/`, message });
const vscode = { regex: '^vscode($|-languageclient)', message: 'Only src/extension talks to VS Code.' };
const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'Facts about the machine are passed in.' };
const lsp = { regex: '^vscode-(languageserver|jsonrpc)', message: 'LSP belongs to src/server.' };
const ui = { regex: '^(preact|@vscode-elements)|/webview/', message: 'The DOM belongs to webview/.' };
const runner = { regex: '/node/run/|^(\\.\\.?/)+run/', message: 'Opening or checking a file never runs anything.' };
const launching = { regex: '^(node:)?(child_process|https?)$', message: 'Only src/node/run starts or calls anything.' };
const pastTheGate = { regex: '/node/run/(?!gate$)', message: 'Hooks run through node/run/gate alone.' };
const adapters = ['server', 'cli', 'extension'];
const otherAdapters = own =>
  layer(
    adapters.filter(name => name !== own),
    'Adapters do not import each other.',
  );

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const extensionRules = [otherAdapters('extension'), pastTheGate, launching, ui];
const features = readdirSync(new URL('src/extension', import.meta.url), { withFileTypes: true })
  .filter(entry => entry.isDirectory())
  .map(entry => entry.name);

export default defineConfig(
  { ignores: ['dist/', '.vscode-test/', 'test-results/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['test/editor/**', 'test/support/vscode/**', 'bench/outcomes.mjs'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['src/**/*.ts', 'webview/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked, tseslint.configs.strict],
    languageOptions: { parserOptions: { projectService: true } },
  },

  forbid(['src/core/**'], vscode, node, lsp, ui, layer(['node', 'protocol', ...adapters], 'core is pure.')),
  forbid(['src/core/spec/*.ts'], {
    regex: '^(?!\\./)',
    message: 'The spec is a table of facts, and imports only itself.',
  }),
  forbid(['src/core/spec/*/*.ts'], {
    regex: '^(?!\\.\\.?/\\w)',
    message: 'The spec is a table of facts, and imports only itself.',
  }),
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'fetch', 'require'] } },
  forbid(['src/protocol/**'], vscode, node, ui, layer(['node', ...adapters], 'protocol holds messages alone.')),
  forbid(['src/node/**'], vscode, lsp, ui, runner, launching, layer(adapters, 'node knows no adapter.')),
  forbid(['src/node/run/**'], vscode, lsp, ui, layer(adapters, 'node knows no adapter.')),
  forbid(['src/server/**'], vscode, ui, runner, launching, otherAdapters('server')),
  forbid(['src/cli/**'], vscode, lsp, ui, pastTheGate, launching, otherAdapters('cli')),
  forbid(['src/extension/**'], ...extensionRules),
  forbid(['src/extension/*/**'], ...extensionRules, {
    regex: `^\\.\\./(${features.join('|')})/`,
    message: 'Features do not import each other: main.ts hands them what they share.',
  }),
  forbid(['webview/**'], vscode, node, lsp, {
    regex: '/src/(?!protocol/|core/spec/)',
    message: 'A view imports its UI libraries, protocol and core/spec.',
  }),
);
