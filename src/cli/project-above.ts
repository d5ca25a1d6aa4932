import { relative } from 'node:path';
import { projectAbove } from '../node/files/find-project';
import { thisMachine } from '../node/machine';
import { asArgument, printError } from './output';

/** Claude Code does not look upward for settings, so neither do we. It is only named, on standard error. */
export function nameProjectAbove(project: string): void {
  const above = projectAbove(project, thisMachine());
  if (!above) return;
  const way = asArgument(relative(process.cwd(), above) || '.');
  printError(`This folder has no hooks of its own. The nearest project above it is ${above}: add -C ${way}`);
}
