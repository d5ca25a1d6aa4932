// Refuses a file that was committed by accident: a stranger at the repository's root, or a large one anywhere.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

const MOST_BYTES = 500_000;
const ROOT_ENTRIES = new Set([
  ...[
    '.ci',
    '.github',
    '.vscode',
    'bench',
    'bin',
    'demo',
    'docs',
    'media',
    'recipes',
    'scripts',
    'src',
    'test',
    'tracers',
    'webview',
  ],
  ...['.gitattributes', '.gitignore', '.npmignore', '.prettierignore', '.prettierrc.json', '.vscodeignore'],
  ...['CHANGELOG.md', 'CONTRIBUTING.md', 'LICENSE', 'README.md'],
  ...['eslint.config.mjs', 'package-lock.json', 'package.json', 'tsconfig.json', 'vitest.config.mjs'],
]);

function faultOf(file) {
  const [entry] = file.split('/');
  if (!ROOT_ENTRIES.has(entry)) return `${entry} is not expected at the root`;
  const size = fs.lstatSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MOST_BYTES) return `${size} bytes is over the limit of ${MOST_BYTES}`;
}

const tracked = execFileSync('git', ['ls-files', '-z'], { encoding: 'utf8' }).split('\0').filter(Boolean);
for (const file of tracked) {
  const fault = faultOf(file);
  if (!fault) continue;
  console.error(`${file}: ${fault}. Remove it, or allow it in scripts/check-files.mjs.`);
  process.exitCode = 1;
}
