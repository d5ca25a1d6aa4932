import type { PayloadRead } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const OF_A_FAILURE = /^(error|tool_(response|result|output)\.(exit_?(code|status)|return_?code|is_?error))$/i;

export const looksForFailure = ({ path }: PayloadRead): boolean => OF_A_FAILURE.test(path.join('.'));

/** `error` may be one of several places in which code looks for a result. */
const isCertain = (read: PayloadRead) =>
  looksForFailure(read) && (read.path.length > 1 || read.alternatives.length === 0);

export const failureNeverSeen: Rule = {
  id: 'failure-never-seen',
  severity: 'warning',
  description:
    'A PostToolUse hook that looks for the exit code or the error of a command. A call that fails goes to PostToolUseFailure instead, so this hook sees only successes.',
  check: eachCode(code => {
    const { event, dedicated, reading, site } = code;
    // The result of an MCP tool has whatever fields its server gives it.
    const applies = event.name === 'PostToolUse' && dedicated && !site.hook.matcher?.includes('mcp__');
    const at = applies && reading.reads.find(isCertain)?.places.at(-1);
    if (!at) return [];
    const message =
      'PostToolUse fires only after a call has succeeded, so this field is always absent. Failures go to PostToolUseFailure, whose payload has "error".';
    return { ...code.hit(at, message), habit: 'failures in PostToolUse' };
  }),
};
