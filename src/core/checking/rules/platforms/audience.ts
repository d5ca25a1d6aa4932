import { platformOf, type Platform } from '../../../spec/platforms';
import { isShared } from '../commands/script-uses';
import type { RuleContext } from '../rule';

/** Where this file's hooks run. A personal file never leaves this machine. */
export const platformsFor = (context: RuleContext): readonly Platform[] =>
  isShared(context) ? context.platforms : [platformOf(context.facts.platform)];

export const reachesWindows = (context: RuleContext): boolean => platformsFor(context).includes('windows');

export const onlyOnWindows = (context: RuleContext): boolean =>
  platformsFor(context).every(platform => platform === 'windows');
