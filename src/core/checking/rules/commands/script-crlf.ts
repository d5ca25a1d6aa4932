import { basename } from 'pathe';
import type { Rule } from '../rule';
import { scriptUses } from './script-uses';

export const scriptCrlf: Rule = {
  id: 'script-crlf',
  severity: 'error',
  description:
    'A script with Windows line endings that a shell reads or that starts by its `#!` line. The carriage return becomes part of a name, and the hook fails. The fix converts the file to LF.',
  fixes: 'safe',
  check: context =>
    scriptUses(context)
      .filter(({ use: { path, interpreter } }) => {
        const minds = context.facts.platform !== 'win32' && (!interpreter || /sh$|^(source|\.)$/.test(interpreter));
        return minds && /^[^\n\0]*\r\n/.test(context.facts.read(path) ?? '');
      })
      .map(({ span, use: { path } }) => ({
        span,
        message: `${basename(path)} has Windows line endings (CRLF), so the hook fails. Save it with LF.`,
        cause: path,
        fix: { title: `Convert ${basename(path)} to LF`, safe: true, repair: { action: 'use-lf', path } },
      })),
};
