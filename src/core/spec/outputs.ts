import { flag, object, oneOf, text, type Fields } from './shape';

/** The top level of a hook's JSON answer. Each event's own fields go inside `hookSpecificOutput`. */
export const TOP_LEVEL_OUTPUTS: Fields = {
  continue: flag("False ends Claude's turn."),
  stopReason: text('What the user reads when "continue" is false.'),
  suppressOutput: flag('Accepted, with no effect.'),
  systemMessage: text('A message for the user.'),
  terminalSequence: text('A notification or title escape sequence for the terminal.'),
  decision: oneOf(['approve', 'block'], '"block" does what exit 2 does.'),
  reason: text('Why the hook blocks.'),
  hookSpecificOutput: object('The outputs of this event, with "hookEventName".'),
};

export const isTopLevelOutput = (name: string): boolean => Object.hasOwn(TOP_LEVEL_OUTPUTS, name);

/** Longer context is saved to a file, and Claude gets its path and a preview. */
export const CONTEXT_LIMIT = 10_000;
