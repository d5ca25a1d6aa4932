import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const PICKS_CLAUDES = /["']assistant\\?["']/;
const TAKES_LAST =
  /\btail -(n ?)?1\b|\btac\b|\breversed?\(|\[-1\]|\.at\(-1\)|\| *last\b|\blast_?(assistant|message|response|output)/i;
const TAKES_TEXT = /["'.]text\b/;
/** The payload has the last words alone, so code that wants more still needs the transcript. */
const TAKES_MORE = /tool_use|[."']usage\b|["']user\\?["']/;

export const lastMessageFromTranscript: Rule = {
  id: 'last-message-from-transcript',
  severity: 'hint',
  description:
    "A Stop or SubagentStop hook that looks for Claude's last message in the transcript. The file may not have it yet when the hook runs. The payload has it as `last_assistant_message`.",
  check: eachCode(code => {
    const { reads, live } = code.reading;
    const at = reads.find(({ path }) => path[0]?.endsWith('transcript_path'))?.places[0];
    if (!at || !code.event.loops || !code.dedicated || live.includes('last_assistant_message')) return [];
    if (![PICKS_CLAUDES, TAKES_LAST, TAKES_TEXT].every(sign => sign.test(live)) || TAKES_MORE.test(live)) return [];
    return code.hit(
      at,
      'The transcript may not have Claude\'s last message yet when this hook runs. Read "last_assistant_message" from the payload.',
    );
  }),
};
