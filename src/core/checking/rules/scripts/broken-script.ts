import { below } from '../../../paths';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

export const brokenScript: Rule = {
  id: 'broken-script',
  severity: 'error',
  description:
    'A script that does not parse, or that loads a file which does not exist. It fails on every call. Syntax that is merely newer than Hookwright is not reported: `check` lists that script as not read.',
  check: eachCode((code, context) => {
    const { syntaxErrors, missing } = code.reading;
    // `shell-syntax` has the hook's own command.
    const isOurs = ({ at }: (typeof syntaxErrors)[number]) =>
      at.file.path ??
      code.reading.units.some(
        ({ language, whole }) => !language.endsWith('sh') && whole.start <= at.start && at.end <= whole.end,
      );
    const needed = missing.filter(({ path }) => path.conditions.length === 0);
    return [
      ...syntaxErrors
        .filter(isOurs)
        .map(({ at, message }) => code.hit(at, `This does not parse (${message}), so the hook fails on every call.`)),
      ...needed.map(({ at, file }) =>
        code.hit(
          at,
          `${below(context.project, file) ?? file} does not exist, so this fails on every call. Create it, or correct the path.`,
        ),
      ),
    ];
  }),
};
