import { readCommandLine } from '../../../configuration/commands/command-line';
import { shellTextsOf } from '../hook-code';
import type { Hit, Rule } from '../rule';
import { onlyOnWindows } from './script-uses';

export const shellSyntax: Rule = {
  id: 'shell-syntax',
  severity: 'error',
  description:
    'A command that the shell cannot parse, such as one with an open quote. The shell exits 2, which blocks on every event that can be blocked.',
  check: context =>
    shellTextsOf(context).flatMap(({ code, text, whole, place }): Hit | [] => {
      const { error } = whole.file.path || whole.inexact ? {} : readCommandLine(text);
      // With no Git Bash, Windows hands the command to PowerShell.
      if (!error || text.includes('${user_config.') || onlyOnWindows(context)) return [];
      const start = Math.max(0, Math.min(error.pos, text.length - 1));
      const effect =
        code.event.guard && code.event.exit2 !== 'ignored'
          ? `exits 2, so ${code.event.guard.blocked}, every time`
          : 'runs none of it';
      return code.hit(
        place({ start, end: text.length }),
        `The shell cannot parse this (${error.message}). It ${effect}.`,
      );
    }),
};
