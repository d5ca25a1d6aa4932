import { memoByText } from '../../memo';

/** What it takes to parse a text. */
export interface ParseWork {
  work: number;
  /** The parser was stopped, or never started. */
  tooComplex?: boolean;
}

/** In the units of checking/code/meter. */
export const MOST_WORK_FOR_A_PARSE = 1_500_000;
const DEEPEST = 40;

/** Where a bracket means nothing. Double quotes count only where a word starts: `"$(a "$b")"` quotes no bracket. */
const PLAIN = /\\.|(?<!\S)#.*|'[^'\n]{0,200}'|(?<=[\s=])"[^"$`\\\n]{0,200}"/;
/** The patterns of a `case` end with a bracket that closes nothing. */
const BRACKET = /[$<>]?\(|\$[{[]|\bcase [^\n]{1,200}? in\b|[)}\]]|\besac\b/;
const TOKEN = new RegExp(`${PLAIN.source}|(${BRACKET.source})`, 'g');
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '[': ']', n: 'esac' };

/**
 * The work of parsing shell text, told beforehand, since the parser cannot be stopped. It reads a character again for
 * each substitution around it, and goes through the open here-documents for each new one.
 */
export const shellParseWork = memoByText((text): ParseWork => {
  const open: { closer: string; depth: number }[] = [];
  let [work, from] = [text.length / 2 + text.split('<<').length ** 2 / 100, 0];
  const depthNow = () => open.at(-1)?.depth ?? 0;
  for (const { 1: bracket, index } of text.matchAll(TOKEN)) {
    if (!bracket) continue;
    work += (index - from) * depthNow();
    from = index;
    const closer = CLOSERS[bracket.slice(-1)];
    if (closer) open.push({ closer, depth: depthNow() + Number(/^[$<>]/.test(bracket)) });
    else if (bracket === open.at(-1)?.closer) open.pop();
    if (depthNow() > DEEPEST) break;
  }
  work += (text.length - from) * depthNow();
  return depthNow() > DEEPEST || work > MOST_WORK_FOR_A_PARSE ? { work: text.length / 10, tooComplex: true } : { work };
});
