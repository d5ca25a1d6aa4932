import { howToBeHeard } from '../../../configuration/advice';
import { answerToClaude } from '../../../spec/answers';
import { own } from '../../../spec/shape';
import { nearestName, quote } from '../../../wording';
import { textAt } from '../../code/place';
import { answersIn, decisionsIn, keyNamed, refuses } from '../../code/questions';
import type { Key, ObjectLiteral } from '../../code/reading';
import { eachCode, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

const CONTEXT = 'additionalContext';
const HOLDS_WORDS =
  /^(message|context|feedback|text|output|content|hint|advice|warning|note|reminder|instructions?|(extra|added|inject(ed)?)_?context|context_?injection)$/i;
const SAYS_SOMETHING = [CONTEXT, 'systemMessage', 'reason', 'permissionDecisionReason', 'stopReason'];

function hitOf(answer: ObjectLiteral, code: HookCode): Hit | [] {
  const nested = keyNamed(answer, 'hookSpecificOutput')?.object?.keys ?? [];
  const keys = [...nested, ...answer.keys];
  const isGuess = ({ name }: Key) =>
    !own(code.event.outputs ?? {}, name) && (HOLDS_WORDS.test(name) || nearestName(name, [CONTEXT]));
  const key = keys.some(({ name }) => SAYS_SOMETHING.includes(name)) ? undefined : keys.find(isGuess);
  if (!key) return [];
  const refusal = decisionsIn(answer).find(refuses)?.key;
  if (refusal) {
    const right = refusal.name === 'decision' ? '"reason"' : '"permissionDecisionReason" inside "hookSpecificOutput"';
    return code.hit(
      key,
      `Claude Code knows no ${quote(key.name)} in an answer, so this gives no reason. Use ${right}.`,
    );
  }
  const needsOnlyItsName = nested.includes(key) && !!answerToClaude(code.event, '');
  const remedy = needsOnlyItsName ? `Name it "${CONTEXT}".` : howToBeHeard(code.event);
  if (!remedy) return [];
  // In JavaScript, a key by itself is also the name of its variable.
  const canRename = needsOnlyItsName && textAt(key) === key.name && /^\\?["']?\s*:/.test(key.file.text.slice(key.end));
  const edit = canRename ? { ...key, text: CONTEXT } : undefined;
  const message = `Claude Code knows no ${quote(key.name)} in an answer, so nobody reads this. ${remedy}`;
  return code.hit(key, message, { title: `Change to "${CONTEXT}"`, safe: false, edit });
}

export const unknownOutputField: Rule = {
  id: 'unknown-output-field',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'A JSON answer whose only words are under a key such as `message` or `context`, where `additionalContext` belongs. Claude Code ignores the key. The fix renames one that is inside `hookSpecificOutput`, except in a Stop hook, which would then loop.',
  check: eachCode(code => {
    const answers = answersIn(code.reading);
    // A script that serves other tools too has an answer for each.
    const knowsTheField = code.reading.live.includes(CONTEXT);
    if (!code.event.outputs?.additionalContext || !code.dedicated || knowsTheField) return [];
    return answers.flatMap(answer => hitOf(answer, code)).slice(0, 1);
  }),
};
