import { blocksIn } from '../../code/questions';
import { codeOf, heedsExit2 } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** A loop with a limit of its own is meant to be one. */
const HAS_A_WAY_OUT = /stop_?hook_?active|max_?(iter|retr|attempt|block|loop)/i;

export const stopLoop: Rule = {
  id: 'stop-loop',
  severity: 'warning',
  description:
    'A Stop or SubagentStop hook that can block and never reads `stop_hook_active`. While its check fails, it sends Claude back to work eight times. Code that keeps its own count, or hands work to other files, is left alone.',
  check: context =>
    codeOf(context).flatMap((code): Hit | [] => {
      const { event, handler, reading, dedicated } = code;
      const block = event.loops && dedicated && heedsExit2(code) && blocksIn(reading)[0];
      if (!block || reading.delegates || HAS_A_WAY_OUT.test(`${reading.live} ${handler.command}`)) return [];
      return code.hit(
        block.at,
        `This blocks ${event.name} without a look at "stop_hook_active", so while the check fails Claude is sent back eight times. Exit 0 when that field is true.`,
      );
    }),
};
