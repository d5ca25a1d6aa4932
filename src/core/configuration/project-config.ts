import { platformOf, PLATFORMS, type Platform } from '../spec/platforms';
import { child, type Node } from './tree';

/** Hookwright's own settings, in the project. */
export const PROJECT_CONFIG = '.claude/hookwright/config.json';

/** The systems that those settings list, or else this machine's, which `machine` gives by Node's name for it. */
export function listedPlatforms(root: Node | undefined, machine: string): Platform[] {
  const listed = PLATFORMS.filter(name => child(root, 'platforms')?.items?.some(({ value }) => value === name));
  return listed.length > 0 ? listed : [platformOf(machine)];
}
