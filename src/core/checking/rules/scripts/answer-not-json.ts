import { textAt } from '../../code/place';
import { eachCode, unlessItLoops } from '../hook-code';
import type { Hit, Rule } from '../rule';

const CAUSES = {
  object: 'This prints the object as its language writes it, not as JSON',
  text: 'This is printed without double quotes around its keys, which is not JSON',
};

export const answerNotJson: Rule = {
  id: 'answer-not-json',
  severity: 'warning',
  description:
    'An answer that only looks like JSON: a dict or an object that is printed as it is, or text whose keys have single quotes or lose their quotes to the shell. Claude Code refuses it, so a deny in it denies nothing.',
  check: eachCode(code =>
    code.reading.prints.flatMap(({ at, stream, notJson }): Hit | [] => {
      if (stream !== 'stdout' || !notJson) return [];
      const message = `${CAUSES[notJson]}, so Claude Code refuses the answer. Build it with jq -n, json.dumps or JSON.stringify.`;
      const hit = code.hit(at, message);
      return /block|additionalContext/.test(textAt(at)) ? unlessItLoops(code, hit) : hit;
    }),
  ),
};
