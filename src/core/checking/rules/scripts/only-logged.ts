import type { PayloadRead } from '../../code/reading';

// A reading does not list the uses of a variable, so those are found in the text.
const LOG_CALL = /^\s*(log(_\w+)?|(log|logger|logging)\.\w+)[ (]/;
const FURTHER_STATEMENT = /;\s*\S|&&|\|\|/;

/** Whether a field has a default, and is kept in a variable that goes nowhere but to a log. */
export function isOnlyLogged({ keptAs, hasDefault }: PayloadRead, code: string): boolean {
  if (!keptAs || !hasDefault) return false;
  const lines = code.split('\n').filter(line => line.split(/\W+/).includes(keptAs));
  const logs = lines.filter(line => LOG_CALL.test(line) && !FURTHER_STATEMENT.test(line));
  // The one other line is the assignment.
  return logs.length > 0 && lines.length === logs.length + 1;
}
