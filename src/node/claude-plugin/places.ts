import { join } from 'node:path';
import type { Machine } from '../machine';

export const pluginFolder = ({ configDir }: Machine): string => join(configDir, 'skills', 'hookwright');

/** Lists what set-up wrote in a folder. */
export const receiptIn = (folder: string): string => join(folder, '.hookwright.json');

/** Not in the plugin's folder, which Claude Code watches and people keep in git. */
export const cacheFolder = ({ configDir }: Machine): string => join(configDir, 'hookwright', 'cache');
