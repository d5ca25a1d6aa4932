import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exampleForIfRule } from '../../../../src/core/configuration/matching/if-example';
import { ifRuleMatches } from '../../../../src/core/configuration/matching/if-rule';

const posix = { project: '/p', cwd: '/p', home: '/h' };
const windows = { project: 'C:\\My Code\\p', cwd: 'C:\\My Code\\p\\lib', home: 'C:\\Users\\é' };

test.for([
  ['Bash(git push *)', { command: 'git push origin main' }],
  ['Bash(rm:*)', { command: 'rm -rf build' }],
  ['Bash(*--force*)', { command: 'git push --force origin main' }],
  ['Bash(make deploy*)', { command: 'make deploy' }],
  ['Bash(cargo * --release)', { command: 'cargo sample --release' }],
  ['Edit(src/**/*.ts)', { file_path: '/p/src/sample.ts' }],
  ['Read(.env*)', { file_path: '/p/.env' }],
  ['Read(~/.ssh/**)', { file_path: '/h/.ssh/sample.txt' }],
  ['Read(//**/.env)', { file_path: '/p/.env' }],
  ['NotebookEdit(*.ipynb)', { notebook_path: '/p/sample.ipynb' }],
  ['Grep(TODO)', { pattern: 'TODO' }],
] as const)('%s', ([rule, input]) => {
  expect(exampleForIfRule(rule, posix)?.input).toEqual(input);
});

test('an old tool name gives the current tool', () => {
  expect(exampleForIfRule('Task', posix)).toEqual({ tool: 'Agent', input: {} });
});

test.for(['', '*', 'Bash(git *', 'Agent(Explore)', 'WebFetch(domain:example.com)', 'Edit(../*.ts)'])(
  'no call satisfies "%s"',
  rule => {
    expect(exampleForIfRule(rule, posix)).toBeUndefined();
  },
);

test('every well-formed rule has an example that satisfies it', () => {
  const some = (...items) => fc.array(fc.constantFrom(...items), { minLength: 1, maxLength: 4 });
  const command = fc
    .tuple(some('git', 'push', '*', '--force', 'a*', '*b', './run.sh', 'sudo'), fc.constantFrom('', ' *', ':*'))
    .map(([words, end]) => `Bash(${words.join(' ')}${end})`);
  const path = fc
    .tuple(
      fc.constantFrom('', '/', './', '~/', '//c/'),
      some('src', '**', '*', '*.ts', '.env*', 'a?', '[a-c]x', 'my dir', '*.test.*'),
      fc.constantFrom('', '/'),
    )
    .map(([start, names, end]) => `Edit(${start}${names.join('/')}${end})`);
  const isSatisfied = (rule, places) => {
    const example = exampleForIfRule(rule, places);
    return example !== undefined && ifRuleMatches(rule, example, places);
  };
  fc.assert(fc.property(fc.oneof(command, path), fc.constantFrom(posix, windows), isSatisfied), {
    seed: 1,
    numRuns: 1000,
  });
});
