import { howToBlock } from '../../../configuration/advice';
import { exit2Blocks } from '../../../spec/answers';
import { textAt } from '../../code/place';
import { blocksIn, lastWords, printsBefore } from '../../code/questions';
import type { Exit, Print } from '../../code/reading';
import { eachCode, wouldLoop, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

const REFUSES =
  /\b(block(ed|ing|s)?|den(y|ied)|forbid(den)?|refus\w+|reject\w+|prohibit\w+|protected|dangerous|disallow\w+|not (allowed|permitted)|(do not|don't|never|cannot|can't) (edit|use|run|push|modify|commit|delete|write))\b|\uD83D\uDEAB|\u26D4/i;
/** Says outright that the action was stopped, whatever else it says. */
const SAYS_BLOCKED = /\b(blocked|denied|refused|rejected)\b(?<!(not|be|permission) \w+)/i;
/** Exit 1 is right for a hook that could not do its job, and for one that only wants to warn. */
const MEANS_IT = /\b(warn(ing)?|not (installed|found|set)|required|missing|usage|invalid json|pars(e|ing))\b/i;
/** The trouble comes first, as in "could not load the blocked commands". */
const TELLS_OF_TROUBLE =
  /^(?:(?!block|den[yi]|refus|reject).)*\b(could not|couldn't|failed to|unable to|connection)\b/is;
const ASKS_FOR_A_BLOCK = /(\b|should_?|is_?)(block(ed)?|den(y|ied))\b/i;
const KNOWS_BETTER = /non-blocking|command -v|\bwhich\b/i;
const LOOKS_FOR_SOMETHING =
  /\bgrep\b|=~|^case |==? ?\*|\bre\.(search|match)|\.(test|includes|match|startswith|endswith)\(|["'] in |jq -e/i;
const RUNS_CHECKS = /\b(npm|pnpm|yarn|cargo|go|make|pytest|tsc|eslint|ruff|vitest|jest)\b/;

const LOGS_AN_ERROR_AND_RETURNS = /\b(log\w*\W{0,3}(err|fatal)|error\s+["'])[^\n]*[;\n]\s*return\s+$/i;
const LONGEST_LOG_LINE = 400;

/** As in `log "ERROR" "…"; return 1`, by which a function tells its caller that it has failed. */
const reportsFailure = ({ at: { file, start } }: Exit) =>
  LOGS_AN_ERROR_AND_RETURNS.test(file.text.slice(Math.max(0, start - LONGEST_LOG_LINE), start));

const DECIDING_KEYS = ['decision', 'hookSpecificOutput', 'continue'];

/** Claude Code follows a JSON answer whatever the exit code. One such as `{"result": "block"}` decides nothing. */
const mayDecide = ({ stream, form, objects }: Print) =>
  stream === 'stdout' &&
  form === 'json' &&
  (objects.length === 0 ||
    objects.some(({ keys, open }) => open || keys.some(({ name }) => DECIDING_KEYS.includes(name))));

const textsInJson = (exit: Exit) =>
  printsBefore(exit)
    .flatMap(({ objects }) => objects.flatMap(({ keys }) => keys.flatMap(({ text }) => text ?? [])))
    .join(' ');

function certainty(exit: Exit, { reading, event }: HookCode): 'sure' | 'likely' | undefined {
  const { conditions, surely } = exit.path;
  const innermost = conditions.findLast(({ kind }) => kind !== 'loop');
  const [said, condition] = [`${lastWords(exit)} ${textsInJson(exit)}`, innermost ? textAt(innermost.at) : ''];
  const answers = surely.some(mayDecide);
  if (answers || conditions.some(({ kind }) => kind === 'error') || KNOWS_BETTER.test(`${said} ${condition}`))
    return undefined;
  const refusal = TELLS_OF_TROUBLE.test(said) ? '' : said;
  if (SAYS_BLOCKED.test(refusal)) return 'sure';
  if (MEANS_IT.test(`${said} ${condition}`)) return undefined;
  if (reportsFailure(exit)) return event.failsClosed && REFUSES.test(refusal) ? 'sure' : undefined;
  if (REFUSES.test(refusal) || (innermost?.holds && ASKS_FOR_A_BLOCK.test(condition))) return 'sure';
  // An error that says nothing of a refusal is most likely one of the hook's own.
  if (/^(throw|raise)\b/.test(textAt(exit.at))) return undefined;
  if (blocksIn(reading).length > 0 || /\bdeny\b|["']block\\?["']/.test(reading.live)) return undefined;
  if (LOOKS_FOR_SOMETHING.test(condition) && innermost?.onInput) return event.failsClosed ? 'sure' : 'likely';
  return RUNS_CHECKS.test(condition) ? 'likely' : undefined;
}

export const guardExits1: Rule = {
  id: 'guard-exits-1',
  severity: 'warning',
  description:
    'A guard that refuses with exit 1. Claude Code takes that for a hook that failed, and goes ahead. An exit 1 after a warning, a missing tool or a logged error is left alone. The fix exits 2; a Stop hook gets none, since it must first learn not to loop.',
  fixes: 'unsafe',
  check: eachCode(code => {
    const { event, handler, reading, dedicated } = code;
    const failsClosed = handler.onFailure === 'block' && !event.ignoresOnFailure;
    if (!exit2Blocks(event) || event.stdout === 'path' || failsClosed) return [];
    return reading.exits.flatMap((exit): Hit | [] => {
      const sure = exit.code === 1 && exit.final && !exit.handled && certainty(exit, code);
      if (!sure || (!dedicated && sure !== 'sure')) return [];
      const fix =
        sure === 'sure' && !event.loops && textAt(exit.at) === '1'
          ? { title: 'Change to exit 2', safe: false, edit: { ...exit.at, text: '2' } }
          : undefined;
      const remedy = howToBlock(wouldLoop(code) ? event : { ...event, loops: undefined });
      return code.hit(exit.at, `Exit 1 blocks nothing: ${event.guard?.allowed}. ${remedy}`, fix);
    });
  }),
};
