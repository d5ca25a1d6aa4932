import { payloadFields } from '../../../spec/payload';
import { TOOL_INPUTS } from '../../../spec/tools';
import { isWithin, textAt } from '../../code/place';
import { blocksIn } from '../../code/questions';
import type { EarlyEnd, Reading, Step } from '../../code/reading';
import { eachCode, type HookCode } from '../hook-code';
import type { Rule } from '../rule';

const WHEN: Record<EarlyEnd['cause'], string> = {
  'no-match': 'When this finds nothing, it fails',
  'no-value': 'When this finds nothing, it fails',
  zero: 'While the counter is 0, this fails',
  'end-of-input': 'At the end of its input, this fails',
  'status-read-too-late': 'When this fails, $? is never looked at',
};

/** A block that comes later, and not on the other side of one of its tests. */
function cutsOff(end: EarlyEnd, block: Step): boolean {
  const isOtherSide = end.path.conditions.some(own =>
    block.path.conditions.some(
      other => other !== own && other.at.file === own.at.file && other.at.start === own.at.start,
    ),
  );
  return block.order > end.order && !isOtherSide;
}

const NEARBY_CHARACTERS = 400;
const SEARCHES = /\bgrep\b|=~|== ?\*|^case (?!.*tool)/i;

/** After a search that has succeeded, the next one is likely to as well. */
const isAssured = ({ cause, path }: EarlyEnd) =>
  (cause === 'no-match' || cause === 'no-value') &&
  path.conditions.some(({ at, holds }) => holds && SEARCHES.test(textAt(at)));

/** It looks for a key that the payload always has, or for what an earlier `grep -q` has made sure of. */
function findsItsValue({ at, cause }: EarlyEnd, code: HookCode): boolean {
  if (cause !== 'no-value') return false;
  const { tools } = code.served(at.file.path);
  const isSent = (key: string) =>
    key in payloadFields(code.event) || !!tools?.every(tool => TOOL_INPUTS[tool]?.required.includes(key));
  if (code.reading.reads.some(({ path: [key], places: [place] }) => key && place && isWithin(place, at) && isSent(key)))
    return true;
  const pattern = /'[^']+'|"[^"]+"/.exec(textAt(at))?.[0];
  const tests = at.file.text.slice(Math.max(0, at.start - NEARBY_CHARACTERS), at.start).match(/\bgrep -\w*q.*/g) ?? [];
  return !!pattern && tests.some(test => test.includes(pattern));
}

const testForEmpty = (variable: string) => new RegExp(`-[zn] +"?\\$\\{?${variable}\\b`);

/** The next lines deal with an empty result, so its author expects one. */
function expectsNothing({ at, keptAs }: EarlyEnd): boolean {
  const withDefault = new RegExp(`\\$\\{${keptAs}:[-=][^}]`);
  // After the branch, the test may be meant for the other way there.
  const [next = ''] = at.file.text.slice(at.end, at.end + NEARBY_CHARACTERS).split(/^\s*(?:fi|else|esac)\b/m);
  return !!keptAs && (testForEmpty(keptAs).test(next) || withDefault.test(next));
}

/** A trap ends the script with 0, and the test for an empty result would do no more than that. */
function endsAlike({ at, order, keptAs, exitsZero }: EarlyEnd, { exits }: Reading): boolean {
  if (!exitsZero || !keptAs) return false;
  const next = exits.find(exit => exit.order > order && exit.final);
  const test = next?.path.conditions.find(({ at: own }) => own.file === at.file && own.start >= at.end);
  if (next?.code !== 0 || !test || test.holds || !testForEmpty(keptAs).test(textAt(test.at))) return false;
  return !next.path.maybe.some(print => print.order > order && print.stream === 'stdout');
}

export const errexitBeforeVerdict: Rule = {
  id: 'errexit-before-verdict',
  severity: 'warning',
  description:
    'Under `set -e`, a command that fails in the ordinary course of things, before the code that blocks: a `grep` that finds nothing, `((n++))` from 0, or a command whose `$?` is read next. The script ends with exit 1, which blocks nothing. So does `X=$(grep … | sed …)` with `pipefail`, before the lines that deal with an empty `X`.',
  check: eachCode(code => {
    const blocks = code.handler.onFailure === 'block' ? [] : blocksIn(code.reading);
    const losesVerdict = (early: EarlyEnd) => blocks.some(block => cutsOff(early, block));
    const ends = code.reading.earlyEnds.filter(
      early => !isAssured(early) && !findsItsValue(early, code) && !endsAlike(early, code.reading),
    );
    const end =
      ends.find(early => early.cause !== 'no-value' && losesVerdict(early)) ??
      ends.find(expectsNothing) ??
      ends.find(losesVerdict);
    if (!end) return [];
    const loss = losesVerdict(end) ? 'its verdict, and nothing is blocked' : `it deals with an empty $${end.keptAs}`;
    const remedy = end.cause === 'status-read-too-late' ? 'Test it with if, or add || status=$?.' : 'Add || true.';
    return code.hit(end.at, `${WHEN[end.cause]}: set -e ends the script before ${loss}. ${remedy}`);
  }),
};
