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
    "The JSON answer is built by pasting text into a string, such as a payload field or the output of a failed check. One quote or newline in that text breaks the JSON, and Claude Code ignores the answer, even a deny. It is only a hint for a file's path, which seldom has one.",
  check: eachCode(code =>
    code.reading.prints.flatMap(({ at, stream, unescaped = [], unescapedErrors, objects }): Hit | [] => {
      // A check that has failed prints quotes or several lines. Other output may be one word.
      if (stream === 'stdout' && unescapedErrors && objects.flatMap(decisionsIn).some(refuses))
        return code.hit(at, messageFor("A program's output"));
      const name = unescaped.at(-1) ?? '';
      if (stream !== 'stdout' || !(FREE_TEXT.test(name) || name === 'file_path')) return [];
      const hit = code.hit(at, messageFor(unescaped.join('.')));
      return name === 'file_path' ? { ...hit, severity: 'hint', cause: at.file.path } : hit;
    }),
  ),
};
