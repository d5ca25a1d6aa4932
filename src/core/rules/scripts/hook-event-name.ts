import { keyNamed } from '../../code/reading';
import { quote } from '../../wording';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

export const hookEventName: Rule = {
  id: 'hook-event-name',
  severity: 'error',
  description:
    'An answer whose `hookSpecificOutput` has no `hookEventName`, or that of another event. Claude Code refuses it, so a deny in it denies nothing. The fix writes the name.',
  fixes: 'safe',
  check: context =>
    codeOf(context).flatMap(code =>
      code.reading.answers.flatMap((answer): Hit | [] => {
        const { event, text, dedicated } = code;
        const specific = keyNamed(answer, 'hookSpecificOutput');
        const [first] = specific?.object?.keys ?? [];
        if (!specific?.object || specific.object.open || !first || !event.outputs) return [];
        const named = keyNamed(specific.object, 'hookEventName');

        if (named) {
          const wrong = named.text;
          if (!dedicated || !wrong || wrong === event.name || !/^\w+$/.test(wrong)) return [];
          const start = text.indexOf(wrong, named.end);
          const edit = { start, end: start + wrong.length, text: event.name };
          const message = `"hookEventName" is ${quote(wrong)}, but the event is ${event.name}, so Claude Code refuses this answer.`;
          return code.hit(edit, message, { title: `Change to "${event.name}"`, safe: true, edit });
        }
        // Written as its neighbour is: with the same quotes, and on a line of its own if that has one.
        const [, space = '', mark = ''] = /^(\s*)(.*)$/s.exec(text.slice(specific.object.start + 1, first.start)) ?? [];
        const start = specific.object.start + 1;
        const entry = `${space}${mark}hookEventName${mark}: ${mark || '"'}${event.name}${mark || '"'},`;
        const isFixable =
          dedicated && /^\\?["']?$/.test(mark) && (mark || code.language === 'javascript' || code.script);
        return code.hit(
          specific,
          `"hookSpecificOutput" has no "hookEventName", so Claude Code refuses this answer. Add "hookEventName": "${event.name}".`,
          isFixable
            ? { title: 'Add "hookEventName"', safe: true, edit: { start, end: start, text: entry } }
            : undefined,
        );
      }),
    ),
};
