import { isWithin, textAt } from '../../code/place';
import { keyNamed } from '../../code/questions';
import type { Print, Reading } from '../../code/reading';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** An answer that says nothing is not missed. */
const matters = ({ objects }: Print) =>
  objects.some(({ keys }) => keys.some(({ name }) => name !== 'continue' && name !== 'suppressOutput'));

/** Whether the later of two prints is made whenever the earlier one is, or only ever after it. */
function comeTogether(earlier: Print, later: Print, { outsideValues, possibleExits }: Reading): boolean {
  // A handler of errors, a timer or the code after || answers in place of the usual code.
  const isSecondTry = earlier.form === 'json' && later.form === 'json';
  const isFallback = later.path.conditions.some(
    condition =>
      (condition.kind === 'error' || (isSecondTry && !condition.holds)) && !earlier.path.conditions.includes(condition),
  );
  if (isFallback) return false;
  if (later.path.surely.includes(earlier)) return true;
  const isInside = later.path.conditions.every(condition => earlier.path.conditions.includes(condition));
  const isExceptional = earlier.path.conditions.some(
    ({ at, kind }) =>
      kind === 'error' || /debug|verbose|trace/i.test(textAt(at)) || outsideValues.some(use => isWithin(use.at, at)),
  );
  const mayEndBetween =
    (earlier.heededAt ?? Infinity) < later.order ||
    possibleExits.some(({ path, order }) => order < later.order && path.surely.includes(earlier));
  return later.path.maybe.includes(earlier) && isInside && !isExceptional && !mayEndBetween;
}

/** The line that `if … | grep …` prints on the way to an answer, for want of -q. */
const matchBefore = ({ path: { maybe, conditions } }: Print) =>
  maybe.find(
    ({ stream, onSuccess, at }) =>
      onSuccess &&
      stream === 'stdout' &&
      conditions.some(
        test => test.holds && test.at.file === at.file && test.at.end === at.end && !textAt(test.at).includes('||'),
      ),
  );

export const textBesideJson: Rule = {
  id: 'text-beside-json',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'Other text, or a second object, on stdout beside a JSON answer. Claude Code then takes all of it for plain text, so the answer has no effect. The fix prints the text to stderr.',
  check: context =>
    codeOf(context).flatMap((code): Hit | [] => {
      const prints = code.reading.prints.filter(({ stream, form }) => stream === 'stdout' && form !== 'unknown');
      // After this line, Claude Code reads the rest of the output by itself.
      if (keyNamed(prints[0]?.objects[0], 'async')) return [];
      for (const answer of prints.filter(matters)) {
        const match = matchBefore(answer);
        if (match)
          return code.hit(
            match.at,
            'This prints what it finds beside a JSON answer, so Claude Code ignores the answer. Add -q.',
          );
        const other = prints.find(print =>
          print.order < answer.order
            ? comeTogether(print, answer, code.reading)
            : print !== answer && comeTogether(answer, print, code.reading),
        );
        if (other?.form === 'text') {
          const message =
            'This text is on stdout beside a JSON answer, so Claude Code ignores the answer. Print it to stderr.';
          return code.hit(other.at, message, { title: 'Print it to stderr', safe: false, edit: other.toStderr });
        }
        if (other) {
          const second = other.order > answer.order ? other : answer;
          return code.hit(
            second.at,
            'This is a second JSON object on stdout, so Claude Code ignores both. Print one answer, and exit.',
          );
        }
      }
      return [];
    }),
};
