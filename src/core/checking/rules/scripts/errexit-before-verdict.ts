import { textAt } from '../../code/place';
import { blocksIn } from '../../code/questions';
import type { EarlyEnd, Step } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const WHEN: Record<EarlyEnd['cause'], string> = {
  'no-match': 'When this finds nothing, it fails',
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

const SEARCHES = /\bgrep\b|=~|== ?\*|^case (?!.*tool)/i;

/** After a search that has succeeded, the next one is likely to as well. */
const isAssured = ({ cause, path }: EarlyEnd) =>
  cause === 'no-match' && path.conditions.some(({ at, holds }) => holds && SEARCHES.test(textAt(at)));

export const errexitBeforeVerdict: Rule = {
  id: 'errexit-before-verdict',
  severity: 'warning',
  description:
    'Under `set -e`, a command that fails in the ordinary course of things, before the code that blocks: a `grep` that finds nothing, `((n++))` from 0, or a command whose `$?` is read next. The script ends with exit 1, which blocks nothing.',
  check: eachCode(code => {
    const blocks = code.handler.onFailure === 'block' ? [] : blocksIn(code.reading);
    const end = code.reading.earlyEnds.find(early => !isAssured(early) && blocks.some(block => cutsOff(early, block)));
    if (!end) return [];
    const remedy = end.cause === 'status-read-too-late' ? 'Test it with if, or add || status=$?.' : 'Add || true.';
    return code.hit(
      end.at,
      `${WHEN[end.cause]}: set -e ends the script before its verdict, and nothing is blocked. ${remedy}`,
    );
  }),
};
