import { decisionsIn, refuses } from '../../code/questions';
import { eachCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** Fields that hold whatever Claude, a tool or the user wrote. Names, ids and paths rarely have a quote. */
const FREE_TEXT =
  /^(command|description|content|new_string|old_string|prompt|pattern|query|stdout|stderr|error|message|last_assistant_message|tool_input|tool_response)$/;

const messageFor = (what: string) =>
  `${what} goes into this JSON as it is, so one quote in it makes Claude Code ignore the answer. Build it with jq -n --arg, json.dumps or JSON.stringify.`;

export const unescapedJson: Rule = {
  id: 'unescaped-json',
  severity: 'warning',
  description:
    'A JSON answer that is put together as text, with a payload field or the errors of a failed check in it as they come. One quote or newline there voids the answer, a deny included. It is a hint for a path, which seldom has one.',
  check: eachCode(code =>
    code.reading.prints.flatMap(({ at, stream, unescaped = [], unescapedErrors, objects }): Hit | [] => {
      // A check that has failed prints quotes or several lines. Other output may be one word.
      if (stream === 'stdout' && unescapedErrors && objects.flatMap(decisionsIn).some(refuses))
        return code.hit(at, messageFor("A program's output"));
      const name = unescaped.at(-1) ?? '';
      if (stream !== 'stdout' || !(FREE_TEXT.test(name) || name === 'file_path')) return [];
      return {
        ...code.hit(at, messageFor(unescaped.join('.'))),
        severity: name === 'file_path' ? 'hint' : undefined,
      };
    }),
  ),
};
