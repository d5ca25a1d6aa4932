import { answersIn, blocksIn, sendsBack } from '../../code/questions';
import { eachCode, heedsExit2, wouldLoop } from '../hook-code';
import type { Rule } from '../rule';

export const stopLoop: Rule = {
  id: 'stop-loop',
  severity: 'warning',
  description:
    'A Stop or SubagentStop hook blocks, or gives `additionalContext`, without reading `stop_hook_active`. As long as it does so, Claude is sent back to work, up to eight times. A hook that counts its own rounds, leaves a marker file, or hands work to other files is not reported.',
  check: eachCode(code => {
    const { event, reading, dedicated } = code;
    if (!wouldLoop(code) || !dedicated || !heedsExit2(code) || reading.delegates) return [];
    const block = blocksIn(reading)[0]?.at;
    const at = block ?? answersIn(reading).map(sendsBack).find(Boolean);
    if (!at) return [];
    const fault = block
      ? `This blocks ${event.name} without a look at "stop_hook_active", so while the check fails`
      : `On ${event.name}, this keeps Claude working as a block does. Without a look at "stop_hook_active",`;
    return code.hit(at, `${fault} Claude is sent back eight times. Exit 0 when that field is true.`);
  }),
};
