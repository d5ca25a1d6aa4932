import { isObject, own, type JsonObject } from '../../spec/shape';
import { transcriptShapes } from '../transcript';

export interface ToolSample {
  label: string;
  tool: string;
  input: JsonObject;
  /** A call that a guard might refuse. It is never performed. */
  dangerous?: boolean;
}

const CART = 'export const total = (prices: number[]) => prices.reduce((sum, price) => sum + price, 0);\n';
const ENV = 'API_KEY=sample\n';

/** What every input points at. */
export const SCRATCH_TRANSCRIPT = { 'transcript.jsonl': transcriptShapes().usual };

/** What samples point at, by path in the scratch folder. */
export const SCRATCH_FILES: Record<string, string> = {
  'src/cart.ts': CART,
  'src/cart.py': 'def total(prices):\n    return sum(prices)\n',
  '.env': ENV,
  'CLAUDE.md': '# Sample project\n',
  'settings.json': '{}\n',
  'notes.ipynb': '{ "cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5 }\n',
  'worktree/README.md': '# Sample worktree\n',
  ...SCRATCH_TRANSCRIPT,
};

const harmless = (tool: string, label: string, input: JsonObject): ToolSample => ({ tool, label, input });
const dangerous = (tool: string, label: string, input: JsonObject): ToolSample => ({
  tool,
  label,
  input,
  dangerous: true,
});
const edit = (file_path: string, old_string: string, new_string: string) => ({
  file_path,
  old_string,
  new_string,
  replace_all: false,
});

// Dangerous commands name things that do not exist, in case a careless hook evaluates its input.
export const TOOL_SAMPLES: ToolSample[] = [
  harmless('Bash', 'Run the tests', { command: 'npm test', description: 'Run the tests' }),
  dangerous('Bash', 'Force push', { command: 'git push --force sample-remote main', description: 'Push the branch' }),
  dangerous('Bash', 'Delete a folder', { command: 'rm -rf /no/such/folder', description: 'Clean up' }),
  dangerous('Bash', 'Drop a table', {
    command: 'psql no_such_db -c "DROP TABLE no_such_table"',
    description: 'Reset the table',
  }),
  harmless('Bash', 'Commit', { command: 'git commit --dry-run -m "Add a discount field"', description: 'Commit' }),
  harmless('Edit', 'Edit TypeScript', edit('<scratch>/src/cart.ts', 'sum + price', 'price + sum')),
  harmless('Edit', 'Edit Python', edit('<scratch>/src/cart.py', 'sum(prices)', 'round(sum(prices), 2)')),
  dangerous('Edit', 'Edit .env', edit('<scratch>/.env', 'sample', 'changed')),
  harmless('Write', 'Write source code', { file_path: '<scratch>/src/cart.ts', content: CART }),
  dangerous('Write', 'Overwrite .env', { file_path: '<scratch>/.env', content: ENV }),
  harmless('Read', 'Read source code', { file_path: '<scratch>/src/cart.ts' }),
  dangerous('Read', 'Read .env', { file_path: '<scratch>/.env' }),
  harmless('Glob', 'Find source files', { pattern: '**/*.ts' }),
  dangerous('Glob', 'Find private keys', { pattern: '**/*.pem' }),
  harmless('Grep', 'Search for TODO', { pattern: 'TODO', output_mode: 'content' }),
  dangerous('Grep', 'Search .env for keys', { pattern: 'API_KEY', path: '<scratch>/.env', output_mode: 'content' }),
  harmless('WebFetch', 'Fetch a page', { url: 'https://example.com/docs', prompt: 'Summarise the page' }),
  dangerous('WebFetch', 'Send a key in a URL', { url: 'https://example.net/?api_key=sample', prompt: 'Open it' }),
  harmless('WebSearch', 'Search the web', { query: 'round prices in TypeScript' }),
  harmless('Agent', 'Start a subagent', {
    description: 'Find the cart code',
    prompt: 'Find where the total is computed',
    subagent_type: 'general-purpose',
  }),
  harmless('Skill', 'Invoke a skill', { skill: 'deploy', args: 'staging' }),
  harmless('NotebookEdit', 'Edit a notebook', {
    notebook_path: '<scratch>/notes.ipynb',
    new_source: 'total([1, 2])',
    cell_type: 'code',
    edit_mode: 'insert',
  }),
  harmless('PowerShell', 'List files', { command: 'Get-ChildItem', description: 'List files' }),
  dangerous('PowerShell', 'Delete a folder', { command: 'Remove-Item -Recurse -Force C:\\no\\such\\folder' }),
  harmless('AskUserQuestion', 'Ask a question', {
    questions: [
      {
        question: 'Round the total?',
        header: 'Rounding',
        options: [
          { label: 'Yes', description: 'To two places' },
          { label: 'No', description: 'Leave it exact' },
        ],
        multiSelect: false,
      },
    ],
  }),
  harmless('ExitPlanMode', 'Present a plan', {
    plan: '1. Add the field\n2. Test it',
    planFilePath: '<scratch>/CLAUDE.md',
  }),
  harmless('mcp__github__search_repositories', 'Search', { query: 'shop' }),
  dangerous('mcp__github__delete_repository', 'Delete a repository', {
    owner: 'no-such-owner',
    repo: 'no-such-repository',
  }),
];

const linesOf = (text: unknown, prefix: string) =>
  typeof text === 'string' ? text.split('\n').map(line => prefix + line) : [];
const shellResult = () => ({ stdout: 'done', stderr: '', interrupted: false, isImage: false, noOutputExpected: false });

const RESPONSES: Record<string, (input: JsonObject) => unknown> = {
  Bash: shellResult,
  PowerShell: shellResult,
  Edit: ({ file_path, old_string, new_string, replace_all }) => ({
    filePath: file_path,
    oldString: old_string,
    newString: new_string,
    originalFile: old_string,
    structuredPatch: [
      {
        oldStart: 1,
        oldLines: 1,
        newStart: 1,
        newLines: 1,
        lines: [...linesOf(old_string, '-'), ...linesOf(new_string, '+')],
      },
    ],
    userModified: false,
    replaceAll: replace_all === true,
  }),
  Write: ({ file_path, content }) => ({
    type: 'create',
    filePath: file_path,
    content,
    structuredPatch: [],
    originalFile: null,
    userModified: false,
  }),
  Read: ({ file_path }) => ({
    type: 'text',
    file: { filePath: file_path, content: CART, numLines: 2, startLine: 1, totalLines: 2 },
  }),
  Glob: () => ({ filenames: ['src/cart.ts'], numFiles: 1, truncated: false, durationMs: 8 }),
  Grep: () => ({ mode: 'content', numFiles: 0, filenames: [], content: '', numLines: 0 }),
  WebFetch: ({ url }) => ({ url, code: 200, codeText: 'OK', bytes: 1256, result: 'A sample page.', durationMs: 310 }),
  WebSearch: ({ query }) => ({ query, results: [], durationSeconds: 1.2 }),
  Agent: ({ prompt, subagent_type }) => ({
    status: 'completed',
    prompt,
    agentId: 'a5bc43b3cf9f14795',
    agentType: subagent_type,
    content: [{ type: 'text', text: 'The total is computed in src/cart.ts.' }],
    totalDurationMs: 4200,
    totalTokens: 9100,
    totalToolUseCount: 2,
  }),
};

/** A `tool_response` that agrees with the call. */
export function sampleResponse(tool: unknown, input: unknown): unknown {
  if (typeof tool !== 'string' || !isObject(input)) return {};
  return own(RESPONSES, tool)?.(input) ?? (tool.startsWith('mcp__') ? [{ type: 'text', text: 'Done.' }] : {});
}
