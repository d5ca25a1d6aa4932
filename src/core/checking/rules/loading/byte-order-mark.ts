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
    "The file is saved in an encoding that Claude Code ignores, or that keeps a script from starting. Plain UTF-8, with no byte order mark (BOM), always works, and the fix saves it so. Settings may also have a BOM or be little-endian UTF-16. Manifests and frontmatter may have a BOM, and a plugin's hooks file may not. A script cannot be UTF-16, and a BOM hides its `#!` line.",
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
