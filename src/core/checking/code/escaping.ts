/** A class of all but some letters, as in `[^a-z0-9]`. One that excludes a quote or a slash only finds an end. */
const KEEPS_ONLY_LETTERS = /\[[\^!](a-z|A-Z|0-9|\\w|\[:alnum:\])/;
/** `'\''` or `'"'"'`, with any number of backslashes. */
const QUOTES_A_QUOTE = /'\\+''|'\\?"'\\?"'/;

/** Whether a replacement, given as its pattern and its new text, makes any text safe to put into a command. */
export const isEscaping = (replacement: string): boolean =>
  KEEPS_ONLY_LETTERS.test(replacement) || QUOTES_A_QUOTE.test(replacement);
