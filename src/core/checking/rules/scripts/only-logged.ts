import type { Place } from '../../code/place';

const ASSIGNMENT = /^\s*(?:(?:const|let|local)\s+)?(\w+)\s*=/;
/** What follows the name of a field in `.get("a", "b")`, `.a // "b"` and `.a ?? "b"`. */
const DEFAULT = /^["']?\s*(,|\/\/|\?\?|\|\|)/;
const LOG_CALL = /^\s*(log(_\w+)?|(log|logger|logging)\.\w+)[ (]/;
const FURTHER_STATEMENT = /;\s*\S|&&|\|\|/;

/** Whether the field that is named here has a default, and is kept in a variable that goes nowhere but to a log. */
export function isOnlyLogged({ file: { text }, start, end }: Place, code: string): boolean {
  const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const [, variable] = ASSIGNMENT.exec(before) ?? [];
  if (!variable || !DEFAULT.test(text.slice(end))) return false;
  const mention = new RegExp(`\\b${variable}\\b`);
  const lines = code.split('\n').filter(line => mention.test(line));
  const logs = lines.filter(line => LOG_CALL.test(line) && !FURTHER_STATEMENT.test(line));
  // The one other line is the assignment.
  return logs.length > 0 && lines.length === logs.length + 1;
}
