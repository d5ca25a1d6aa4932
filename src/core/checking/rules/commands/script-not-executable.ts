import { basename } from 'pathe';
import { folderOf } from '../../../paths';
import type { Rule } from '../rule';
import { scriptUses } from './script-uses';

export const scriptNotExecutable: Rule = {
  id: 'script-not-executable',
  severity: 'error',
  description:
    'The hook starts a script directly, but the file is not executable. The hook fails, and a guard that fails blocks nothing. The fix does what `chmod +x` does. The scripts of one folder are reported together.',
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
        cause: path,
        habit: folderOf(path),
        fix: { title: `Make ${basename(path)} executable`, safe: true, repair: { action: 'make-executable', path } },
      })),
};
