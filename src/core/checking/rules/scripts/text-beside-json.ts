import { isWithin, textAt } from '../../code/place';
import { keyNamed, sendsBack } from '../../code/questions';
import type { Print, Reading } from '../../code/reading';
import { eachCode, unlessItLoops, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** An answer that says nothing is not missed. */
const matters = ({ objects }: Print) =>
  objects.some(({ keys }) => keys.some(({ name }) => name !== 'continue' && name !== 'suppressOutput'));

/** A handler of errors, a timer or the code after || answers in place of the usual code. */
function isFallback(earlier: Print, later: Print): boolean {
  const isSecondTry = earlier.form === 'json' && later.form === 'json';
  return later.path.conditions.some(
    condition =>
      (condition.kind === 'error' || (isSecondTry && !condition.holds)) && !earlier.path.conditions.includes(condition),
  );
}

/** The last step up to which the code goes on after a print that is made in the ordinary course of things. */
function goesOnUntil(print: Print, { outsideValues, possibleExits }: Reading): number {
  const isExceptional = print.path.conditions.some(
    ({ at, kind }) =>
      kind === 'error' || /debug|verbose|trace/i.test(textAt(at)) || outsideValues.some(use => isWithin(use.at, at)),
  );
  if (isExceptional) return 0;
  const end = possibleExits.find(({ path }) => path.surely.includes(print));
  return Math.min(print.heededAt ?? Infinity, end?.order ?? Infinity);
}

/** For each answer, the first print that is made whenever it is, or that it only ever follows. */
function companionsOf(answers: ReadonlySet<Print>, prints: Print[], reading: Reading): Map<Print, Print> {
  const until = new Map(prints.map(print => [print, goesOnUntil(print, reading)]));
  const companions = new Map<Print, Print>();
  for (const later of prints) {
    const { surely, maybe, conditions } = later.path;
    const leadsHere = (earlier: Print) =>
      conditions.every(test => earlier.path.conditions.includes(test)) && later.order <= (until.get(earlier) ?? 0);
    let first: Print | undefined;
    for (const earlier of surely.concat(maybe.filter(leadsHere))) {
      const isFirst = !first || earlier.order < first.order;
      if (!isFirst && companions.has(earlier)) continue;
      if (!until.has(earlier) || !(answers.has(earlier) || answers.has(later)) || isFallback(earlier, later)) continue;
      if (isFirst) first = earlier;
      if (!companions.has(earlier)) companions.set(earlier, later);
    }
    if (first) companions.set(later, first);
  }
  return companions;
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

function hitOf(answer: Print, other: Print | undefined, code: HookCode): Hit | undefined {
  const match = matchBefore(answer);
  if (match)
    return code.hit(
      match.at,
      'This prints what it finds beside a JSON answer, so Claude Code ignores the answer. Add -q.',
    );
  if (!other) return undefined;
  if (other.form !== 'text')
    return code.hit(
      (other.order > answer.order ? other : answer).at,
      'This is a second JSON object on stdout, so Claude Code ignores both. Print one answer, and exit.',
    );
  const forClaude = code.event.stdout === 'context' ? ', or put it in "additionalContext" if it is for Claude' : '';
  const message = `This text is on stdout beside a JSON answer, so Claude Code ignores the answer. Print it to stderr${forClaude}.`;
  return code.hit(other.at, message, { title: 'Print it to stderr', safe: false, edit: other.toStderr });
}

export const textBesideJson: Rule = {
  id: 'text-beside-json',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'Other text, or a second object, on stdout beside a JSON answer. Claude Code then takes all of it for plain text, so the answer has no effect. The fix prints the text to stderr.',
  check: eachCode(code => {
    const prints = code.reading.prints.filter(({ stream, form }) => stream === 'stdout' && form !== 'unknown');
    // After this line, Claude Code reads the rest of the output by itself.
    if (keyNamed(prints[0]?.objects[0], 'async')) return [];
    // There the text is the answer.
    if (code.event.stdout === 'path') return [];
    const answers = new Set(prints.filter(matters));
    if (answers.size === 0) return [];
    const companions = companionsOf(answers, prints, code.reading);
    for (const answer of answers) {
      const hit = hitOf(answer, companions.get(answer), code);
      if (hit) return answer.objects.some(sendsBack) ? unlessItLoops(code, hit) : hit;
    }
    return [];
  }),
};
