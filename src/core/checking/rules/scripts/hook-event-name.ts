import { quote } from '../../../wording';
import { answersIn, keyNamed, sendsBack } from '../../code/questions';
import type { ObjectLiteral } from '../../code/reading';
import { eachCode, unlessItLoops, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';
import { grantsNothing } from '../safety/waking';

function hitOf(answer: ObjectLiteral, code: HookCode): Hit | undefined {
  const { event, dedicated } = code;
  const specific = keyNamed(answer, 'hookSpecificOutput');
  const [first] = specific?.object?.keys ?? [];
  if (!specific?.object || specific.object.open || !first || !event.outputs) return undefined;
  const named = keyNamed(specific.object, 'hookEventName');
  const safety = { safe: grantsNothing(answer), runsToday: true };

  if (named) {
    const wrong = named.text;
    if (!dedicated || !wrong || wrong === event.name || !/^\w+$/.test(wrong)) return undefined;
    const edit = named.textAt && { ...named.textAt, text: event.name };
    const message = `"hookEventName" is ${quote(wrong)}, but the event is ${event.name}, so Claude Code refuses this answer.`;
    return code.hit(edit ?? named, message, { title: `Change to "${event.name}"`, ...safety, edit });
  }
  const { text, path } = specific.file;
  // Written as its neighbour is: with the same quotes, and on a line of its own if that has one.
  const [, space = '', mark = ''] = /^(\s*)(.*)$/s.exec(text.slice(specific.object.start + 1, first.start)) ?? [];
  const start = specific.object.start + 1;
  const entry = `${space}${mark}hookEventName${mark}: ${mark || '"'}${event.name}${mark || '"'},`;
  const isFixable = dedicated && /^\\?["']?$/.test(mark) && (mark || path) && first.file === specific.object.file;
  return code.hit(
    specific,
    `"hookSpecificOutput" has no "hookEventName", so Claude Code refuses this answer. Add "hookEventName": "${event.name}".`,
    isFixable
      ? { title: 'Add "hookEventName"', ...safety, edit: { ...specific.object, start, end: start, text: entry } }
      : undefined,
  );
}

export const hookEventName: Rule = {
  id: 'hook-event-name',
  severity: 'error',
  description:
    'An answer whose `hookSpecificOutput` has no `hookEventName`, or that of another event. Claude Code refuses it, so a deny in it denies nothing. The fix writes the name, unless a Stop hook would then loop.',
  fixes: { unsafeWhere: 'the answer may approve or rewrite a call' },
  check: eachCode(code =>
    answersIn(code.reading).flatMap(answer => {
      const hit = hitOf(answer, code);
      return hit && sendsBack(answer) ? unlessItLoops(code, hit) : (hit ?? []);
    }),
  ),
};
