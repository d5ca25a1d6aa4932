import { textAt } from '../../code/place';
import { printsBefore } from '../../code/questions';
import type { Condition, Exit, Print, Reading } from '../../code/reading';
import { eachCode, heedsExit2 } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** The text that an exit 2 has on stdout, when nothing can be on stderr and there is no JSON answer to give a reason. */
function strandedReason(exit: Exit, { live }: Reading): Print[] {
  const { maybe, conditions } = exit.path;
  const innermost = conditions.at(-1);
  const mayAnswer = /decision|hookSpecificOutput/i.test(live);
  const isText = ({ stream, form, foreign }: Print) =>
    stream === 'stdout' && !foreign && (form === 'text' || (form === 'unknown' && !mayAnswer));
  // What another program may have printed in an earlier branch is no reason for this exit.
  const isLongBefore = ({ foreign, path }: Print) => foreign && innermost && !path.conditions.includes(innermost);
  // Nor is the complaint of a helper about an error of its own.
  const isOnError = ({ path }: Print) => path.conditions.some(one => one.kind === 'error' && !conditions.includes(one));
  if (!maybe.every(print => isText(print) || isLongBefore(print) || isOnError(print))) return [];
  return [...printsBefore(exit), ...listedBefore(exit), ...onTheSameTest(exit)].filter(isText);
}

/** What a loop prints in the branch of the exit, as for a list of problems. */
function listedBefore({ path: { maybe, conditions } }: Exit): Print[] {
  return maybe.filter(({ path }) => {
    const [branch, loop] = path.conditions.slice(-2);
    return loop?.kind === 'loop' && branch === conditions.at(-1);
  });
}

/** What is printed on a test that the exit makes again, as in `sys.exit(2 if problems else 0)`. */
function onTheSameTest({ path: { maybe, conditions } }: Exit): Print[] {
  const gist = ({ at, holds }: Condition) => `${holds} ${textAt(at).replace(/^(not |!)/, '')}`;
  const test = conditions.at(-1);
  return test?.kind === 'test' ? maybe.filter(({ path }) => path.conditions.some(one => gist(one) === gist(test))) : [];
}

/** The complaints of the check that has failed, when `2>&1` has moved them all to stdout. */
function mergedComplaints({ path: { maybe, conditions } }: Exit): Print[] {
  const test = conditions.at(-1)?.at;
  if (!test || maybe.some(({ stream }) => stream === 'stderr')) return [];
  return maybe.filter(
    ({ at, foreign }) => foreign && at.file === test.file && at.end === test.end && textAt(at).endsWith('2>&1'),
  );
}

export const reasonOnStdout: Rule = {
  id: 'reason-on-stdout',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'A reason that is printed to stdout before exit 2. Claude Code passes on only stderr, so Claude is stopped without knowing why. The fix prints it to stderr.',
  check: eachCode(code =>
    code.reading.exits.flatMap((exit): Hit | [] => {
      const { exit2 } = code.event;
      const isHeard = heedsExit2(code) && exit2 !== 'nobody' && exit.code === 2 && exit.final && !exit.handled;
      const reasons = isHeard ? [...strandedReason(exit, code.reading), ...mergedComplaints(exit)] : [];
      const reason = reasons.find(({ words }) => /\p{L}/u.test(words)) ?? reasons[0];
      if (!reason) return [];
      const reader = exit2 === 'claude' ? 'Claude' : 'the user';
      const message = `After exit 2, ${reader} is shown stderr alone, so this reason is lost. Print it to stderr.`;
      return code.hit(reason.at, message, { title: 'Print it to stderr', safe: false, edit: reason.toStderr });
    }),
  ),
};
