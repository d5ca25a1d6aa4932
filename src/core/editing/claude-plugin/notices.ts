import { all } from '../../wording';

const TAKES_EFFECT = 'It loads in the next Claude Code session, or after /reload-plugins.';

export const setUpText = (folder: string, wasThere: boolean, idle?: string): string =>
  `${wasThere ? 'Updated' : 'Set up'} the Hookwright plugin in ${folder}. ${idle ?? TAKES_EFFECT}`;

export const upToDateText = (folder: string, idle?: string): string =>
  [`The Hookwright plugin in ${folder} is up to date.`, ...(idle ? [idle] : [])].join(' ');

export const removedText = (folder: string, kept: string[]): string =>
  [
    `Removed the Hookwright plugin from ${folder}. In a Claude Code session that is open, run /reload-plugins.`,
    ...(kept.length > 0 ? [`What you added or edited stays: ${all(kept)}.`] : []),
  ].join(' ');
