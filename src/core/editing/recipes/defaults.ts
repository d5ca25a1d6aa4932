import type { ProjectFacts } from './recipe';

const LOCK_FILES = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock' };

export function packageManager(project: ProjectFacts): string | undefined {
  const locked = Object.entries(LOCK_FILES).find(([, file]) => project.has(file))?.[0];
  return locked ?? (project.has('package.json') ? 'npm' : undefined);
}

/** Whether package.json has this dependency or script. */
export const mentions = (project: ProjectFacts, key: string): boolean =>
  project.read('package.json').includes(`"${key}"`);

export function testCommand(project: ProjectFacts): string {
  const manager = packageManager(project);
  if (manager && mentions(project, 'test')) return manager === 'bun' ? 'bun run test' : `${manager} test`;
  if (project.has('Cargo.toml')) return 'cargo test';
  if (project.has('go.mod')) return 'go test ./...';
  if (project.has('pyproject.toml') || project.has('pytest.ini'))
    return project.has('uv.lock') ? 'uv run pytest' : 'pytest';
  return /^test:/m.test(project.read('Makefile')) ? 'make test' : 'npm test';
}
