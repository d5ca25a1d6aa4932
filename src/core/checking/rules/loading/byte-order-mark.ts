import { basename } from 'pathe';
import type { ScriptUse } from '../../../configuration/commands/invocations';
import { scriptUses } from '../commands/script-uses';
import type { Facts, Fix, Rule } from '../rule';
import { reporting } from './problems';

const REMEDY = 'Save it as UTF-8 without one.';
const NEEDS_UTF_8 = /\.(sh|bash|py|[cm]?js)$/;

const removal = (path: string): Fix => ({
  title: 'Remove the byte order mark',
  safe: true,
  repair: { action: 'drop-byte-order-mark', path },
});

function harmOfMark({ path, interpreter }: ScriptUse, facts: Facts): string | undefined {
  const mark = facts.byteOrderMark(path);
  if (!mark) return undefined;
  const namesItsProgram = facts.read(path)?.startsWith('#!') && !path.endsWith('.ps1');
  if (mark === 'utf-8')
    return namesItsProgram && !interpreter ? 'has a byte order mark, so its #! line does not count' : undefined;
  return namesItsProgram || NEEDS_UTF_8.test(path) ? 'is UTF-16 with a byte order mark, so the hook fails' : undefined;
}

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  severity: 'error',
  description:
    "An encoding in which Claude Code ignores the whole file, or in which a script does not start. Settings may be UTF-8 or little-endian UTF-16, manifests and frontmatter only UTF-8, and a plugin's hooks file only UTF-8 without a byte order mark. A shell, Python or Node script cannot be UTF-16, and a mark hides the `#!` line of one that is run directly. The fix saves it as plain UTF-8.",
  fixes: 'safe',
  check: context => [
    ...reporting('byte-order-mark', (_, { source }) => removal(source.path), REMEDY)(context),
    ...scriptUses(context).flatMap(placed => {
      const { path } = placed.use;
      const harm = harmOfMark(placed.use, context.facts);
      return harm ? { span: placed.span, message: `${basename(path)} ${harm}. ${REMEDY}`, fix: removal(path) } : [];
    }),
  ],
};
