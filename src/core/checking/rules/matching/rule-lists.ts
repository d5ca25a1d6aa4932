import { pathTo, type Change } from '../../../configuration/edit/change';
import type { Node } from '../../../configuration/tree';
import type { JsonObject } from '../../../spec/shape';

/** Splits at `|`, `||`, `,`, `&&`, `or` and `and` outside parentheses. */
export function splitOutsideParentheses(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const token of text.split(/([()|,]|&&| (?:or|and|OR|AND) )/)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && /^([|,]|&&| (or|and) )$/i.test(token)) parts.push('');
    else parts.push((parts.pop() ?? '') + token);
  }
  return parts.map(part => part.trim()).filter(Boolean);
}

/** Gives a handler the first rule as its `if`, and adds a copy of it for each further rule. */
export function oneHandlerPerRule(handler: Node, [first, ...rest]: string[]): Change[] {
  const path = pathTo(handler);
  const copy = (rule: string, index: number): Change => ({
    op: 'insert',
    path: [...path.slice(0, -1), Number(path.at(-1)) + index + 1],
    value: { ...(handler.value as JsonObject), if: rule },
  });
  return [{ op: 'set', path: [...path, 'if'], value: first }, ...rest.map(copy)];
}
