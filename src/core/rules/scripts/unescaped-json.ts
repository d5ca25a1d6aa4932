import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** Fields that hold whatever Claude, a tool or the user wrote. Names, ids and paths rarely have a quote. */
const FREE_TEXT =
  /^(command|description|content|new_string|old_string|prompt|pattern|query|stdout|stderr|error|message|last_assistant_message|tool_input|tool_response)$/;

export const unescapedJson: Rule = {
  id: 'unescaped-json',
  severity: 'warning',
  description:
    'A JSON answer that is put together as text, with a payload field in it as it comes. One quote or newline in that field voids the answer, a deny included. It is a hint for a path, which seldom has one.',
  check: context =>
    codeOf(context).flatMap(code =>
      code.reading.prints.flatMap(({ at, stream, unescaped = [] }): Hit | [] => {
        const name = unescaped.at(-1) ?? '';
        if (stream !== 'stdout' || !(FREE_TEXT.test(name) || name === 'file_path')) return [];
        const message = `${unescaped.join('.')} goes into this JSON as it is, so one quote in it makes Claude Code ignore the answer. Build it with jq -n --arg, json.dumps or JSON.stringify.`;
        return { ...code.hit(at, message), severity: name === 'file_path' ? 'hint' : undefined };
      }),
    ),
};
