import { defineConfig } from 'vitest/config';
import { MAY_SKIP, noSkipsInCi } from './test/support/no-skips.mjs';

const project = (name, options) => ({ plugins: [noSkipsInCi], test: { name, tags: [MAY_SKIP], ...options } });

export default defineConfig({
  test: {
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/claude/**', 'test/editor/**', 'test/other-node/**', 'test/traced/**', 'test/windows/**'],
        testTimeout: 30_000,
        // No test mocks a module or changes a global, so a worker loads the source once for all its files.
        isolate: false,
        // Starting Node and compiling the bundle take ten times as long as most commands.
        provide: { reuseCliProcesses: true },
        // Tests spend much of their time waiting for hooks. The default leaves a core unused.
        maxWorkers: '100%',
        // Vitest wants a project with its own number of workers in a group of its own.
        sequence: { groupOrder: 1 },
      }),
      project('traced', { include: ['test/traced/*.test.ts'], testTimeout: 30_000 }),
      project('other-node', { include: ['test/other-node/*.test.ts'], testTimeout: 300_000 }),
      project('windows', {
        include: ['test/windows/*.test.ts'],
        globalSetup: ['test/support/windows/install.mjs', 'test/support/install-claude-code.mjs'],
        testTimeout: 120_000,
        hookTimeout: 120_000,
        maxWorkers: 2,
        sequence: { groupOrder: 2 },
        expect: { poll: { timeout: 20_000 } },
      }),
      project('claude', {
        include: ['test/claude/**/*.test.ts'],
        globalSetup: 'test/support/install-claude-code.mjs',
        testTimeout: 90_000,
        maxConcurrency: 2,
      }),
      project('editor', {
        include: ['test/editor/**/*.test.ts'],
        globalSetup: 'test/support/install-claude-code.mjs',
        setupFiles: 'test/support/vscode/on-failure.mjs',
        testTimeout: 120_000,
        hookTimeout: 120_000,
        fileParallelism: false,
        expect: { poll: { timeout: 20_000 } },
      }),
    ],
  },
});
