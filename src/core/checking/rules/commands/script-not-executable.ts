import { basename } from 'pathe';
import type { Rule } from '../rule';
import { scriptUses } from './script-uses';

export const scriptNotExecutable: Rule = {
  id: 'script-not-executable',
  severity: 'error',
  description:
    'A script that is run directly and lacks the run bit. The hook fails, and a failed guard blocks nothing. The fix sets the bit.',
  fixes: 'safe',
  check: context =>
    scriptUses(context)
      .filter(
        ({ use, site }) =>
          !use.interpreter &&
          context.facts.kindOf(use.path) === 'file' &&
          !/\bchmod\b/.test(String(site.hook.written.command)),
      )
      .map(({ span, use: { path } }) => ({
        span,
        message: `${basename(path)} is not executable, so the hook fails every time. Run chmod +x on it.`,
        fix: { title: `Make ${basename(path)} executable`, safe: true, repair: { action: 'make-executable', path } },
      })),
};
