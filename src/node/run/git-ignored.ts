import { spawnSync } from 'node:child_process';
import { absolutePath } from '../files/paths';
import { onPath } from '../programs';
import { requireTrust, type RunHost } from './permission';

const LIST = ['ls-files', '-z', '--others', '--ignored', '--directory', '--exclude-standard', '--exclude=node_modules'];

/**
 * What a clone of the folder would lack: all that git ignores, and packages that were never committed. Outside a
 * repository, that is nothing. A repository's settings can make git start a program, so this needs trust.
 */
export function gitIgnored(folder: string, host: RunHost): string[] {
  requireTrust(host);
  const { env } = host.machine;
  const git = onPath('git', env);
  const listing = git && spawnSync(git, LIST, { cwd: folder, env, encoding: 'utf8', maxBuffer: Infinity }).stdout;
  return (listing ?? '').split('\0').flatMap(name => (name ? absolutePath(folder, name) : []));
}
