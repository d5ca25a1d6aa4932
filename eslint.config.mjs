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
const launching = {
  regex: '^((node:)?(child_process|https?)|cross-spawn)$',
  message: 'Only src/node/run starts or calls anything.',
};
const pastTheGate = { regex: '/node/run/(?!gate$)', message: 'Hooks run through node/run/gate alone.' };
const adapters = ['server', 'cli', 'extension', 'guard'];
const otherAdapters = own =>
  layer(
    adapters.filter(name => name !== own),
    'Adapters do not import each other.',
  );

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const importOf = (source, names) => `ImportDeclaration[source.value='${source}'] [imported.name=/^(${names})$/]`;
const A_FOLDER = '/^(project|folder|root|home|cwd|\\w+Dir)$/';
const PATH_HABITS = [
  { selector: 'Literal[regex.pattern=/[zZ]\\]\\)?:/]', message: 'Only core/paths knows what a drive looks like.' },
  { selector: ':matches(MemberExpression, ObjectPattern > Property) > [name="fsPath"]', message: 'Use pathOfUri.' },
  { selector: importOf('node:path', 'resolve|normalize'), message: 'Use absolutePath.' },
  { selector: importOf('pathe', 'resolve|normalize|relative|isAbsolute'), message: 'Use core/paths.' },
  {
    selector: `CallExpression[callee.property.name='startsWith'] > .arguments:matches([name=${A_FOLDER}], :has([name=${A_FOLDER}]))`,
    message: 'Paths are not compared as text: use isInside or below.',
  },
];
const NOT_CANONICAL = { selector: importOf('pathe', 'join|dirname'), message: 'Use pathFrom or folderOf.' };
const BARE_QUESTIONS = ['showQuickPick', 'showInputBox'].map(property => ({
  property,
  message: 'Use workbench/questions, which stay open when a web view takes the focus.',
}));
const refuse = (files, ...habits) => ({ files, rules: { 'no-restricted-syntax': ['error', ...habits] } });

const coreRules = [vscode, node, lsp, ui, layer(['node', 'protocol', ...adapters], 'core is pure.')];
/** Each may import those before it. Below them all are the spec, and then the loose files and secrets/. */
const JOBS = ['configuration', 'checking', 'running', 'history', 'editing'];
const laterJobs = names => ({
  regex: `^(\\.\\.?/)+(core/)?(${names.join('|')})/`,
  message: `In core, each of ${JOBS.join(', ')} imports only what comes before it.`,
});

/** All of src/node that the guardrails hook bundles. */
const GUARD_PARTS = ['files/checkout', 'files/machine-facts', 'files/paths', 'files/read-text', 'run/ask-git'];
const A_GUARD_PART = `.*/(${GUARD_PARTS.map(part => part.split('/')[1]).join('|')})$`;
const onEveryCall = regex => ({ regex, message: 'The guardrails hook would load this on every call.' });
const restOfNode = onEveryCall(`/node/(?!${A_GUARD_PART})`);
const beyondGuardParts = onEveryCall(`^(?!node:|.*/core/|${A_GUARD_PART})`);

const extensionRules = [otherAdapters('extension'), pastTheGate, launching, ui];
const features = readdirSync(new URL('src/extension/features', import.meta.url));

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
    files: ['src/**/*.ts', 'tracers/**/*.ts', 'webview/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked, tseslint.configs.strict],
    languageOptions: { parserOptions: { projectService: true } },
  },

  refuse(['src/**', 'webview/**'], ...PATH_HABITS, NOT_CANONICAL),
  // These work out what a script makes of a path.
  refuse(['src/core/checking/code/*/**'], ...PATH_HABITS),
  { files: ['src/core/paths.ts', 'src/node/files/paths.ts'], rules: { 'no-restricted-syntax': 'off' } },
  {
    files: ['src/extension/**'],
    ignores: ['src/extension/workbench/questions.ts'],
    rules: { 'no-restricted-properties': ['error', ...BARE_QUESTIONS] },
  },

  forbid(['src/core/**'], ...coreRules, laterJobs(JOBS)),
  ...JOBS.map((job, index) => {
    const later = JOBS.slice(index + 1);
    return forbid([`src/core/${job}/**`], ...coreRules, ...(later.length > 0 ? [laterJobs(later)] : []));
  }),
  forbid(['src/core/spec/*.ts'], {
    regex: '^(?!\\./)',
    message: 'The spec is a table of facts, and imports only itself.',
  }),
  forbid(['src/core/spec/*/*.ts'], {
    regex: '^(?!\\.\\.?/\\w)',
    message: 'The spec is a table of facts, and imports only itself.',
  }),
  forbid(['src/core/running/probe/**'], ...coreRules, laterJobs(['history', 'editing']), {
    regex: '/guardrails/(shell|effects)/|/guardrails/(runs|spellings)$',
    message: 'The probe reads commands its own way, so that it does not share the blind spots of guardrails.',
  }),
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'fetch', 'require'] } },
  forbid(['src/protocol/**'], vscode, node, ui, layer(['node', ...adapters], 'protocol holds messages alone.')),
  forbid(['src/node/**'], vscode, lsp, ui, runner, launching, layer(adapters, 'node knows no adapter.')),
  forbid(['src/node/run/**'], vscode, lsp, ui, layer(adapters, 'node knows no adapter.')),
  forbid(
    GUARD_PARTS.map(part => `src/node/${part}.ts`),
    beyondGuardParts,
    runner,
    launching,
  ),
  forbid(
    ['src/guard/**'],
    vscode,
    lsp,
    ui,
    restOfNode,
    launching,
    layer(['protocol', ...adapters], 'This runs on every call.'),
  ),
  forbid(['src/server/**'], vscode, ui, runner, launching, otherAdapters('server')),
  forbid(['src/cli/**'], vscode, lsp, ui, pastTheGate, launching, otherAdapters('cli')),
  forbid(['src/extension/**'], ...extensionRules),
  forbid(['src/extension/*/**'], ...extensionRules, layer(['features'], 'What features share knows none of them.')),
  forbid(['src/extension/features/**'], ...extensionRules, {
    regex: `^\\.\\./(${features.join('|')})/`,
    message: 'Features do not import each other: main.ts hands them what they share.',
  }),
  forbid(['webview/**'], vscode, node, lsp, {
    regex: '/src/(?!protocol/|core/spec/)',
    message: 'A view imports its UI libraries, protocol and core/spec.',
  }),
);
