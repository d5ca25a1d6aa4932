import { ignoredOutput, whyMisplaced } from '../../../configuration/advice';
import { TOP_LEVEL_OUTPUTS } from '../../../spec/outputs';
import { own } from '../../../spec/shape';
import { either, quote } from '../../../wording';
import { answersIn, keyNamed } from '../../code/questions';
import type { Key, ObjectLiteral } from '../../code/reading';
import { eachCode, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

function faultOf(key: Key, nested: boolean, { event, dedicated, reading }: HookCode): string | undefined {
  const rightLevel = (answer: ObjectLiteral) => (nested ? answer : keyNamed(answer, 'hookSpecificOutput')?.object);
  const misplaced = whyMisplaced(event, key.name, nested);
  // Scripts that serve other tools too print a field at both levels.
  if (misplaced && answersIn(reading).some(answer => keyNamed(rightLevel(answer), key.name))) return undefined;
  if (misplaced) return dedicated || misplaced.movable ? misplaced.message : undefined;
  if (!dedicated || key.text === undefined || /[$%{]/.test(key.text)) return undefined;
  if (key.name === 'decision' && !event.decision && ['block', 'deny'].includes(key.text))
    return ignoredOutput(event, 'decision', `"decision": "${key.text}"`);
  const choices = own(nested ? (event.outputs ?? {}) : TOP_LEVEL_OUTPUTS, key.name)?.enum?.map(String);
  return choices && !choices.includes(key.text)
    ? `${quote(key.name)} takes ${either(choices.map(quote))}. With ${quote(key.text)}, Claude Code refuses the whole answer.`
    : undefined;
}

export const misplacedOutput: Rule = {
  id: 'misplaced-output',
  severity: 'warning',
  description:
    'A field of the JSON answer is in the wrong place, has a value that it does not take, or means nothing on this event, so Claude Code does not act on it. For example, `permissionDecision` denies nothing unless it is inside `hookSpecificOutput`.',
  check: eachCode(code =>
    answersIn(code.reading).flatMap((answer): Hit[] => {
      const specific = keyNamed(answer, 'hookSpecificOutput')?.object;
      const nested = specific?.keys ?? [];
      // Whatever else the code serves, an answer that names this event is meant for it.
      const dedicated = code.dedicated || keyNamed(specific, 'hookEventName')?.text === code.event.name;
      const faults = [...answer.keys, ...nested].flatMap(key => {
        const fault = faultOf(key, nested.includes(key), { ...code, dedicated });
        return fault ? code.hit(key, fault) : [];
      });
      return faults.slice(0, 1);
    }),
  ),
};
