import { quote } from '../../../wording';
import { textAt } from '../../code/place';
import type { EmptyRead } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const ONLY_DRAINS = /^cat *&?> *\/dev\/null/;
const ASKS_FOR_STDIN = /= *["']?-["']?( |$)|(--|\b(args|opts|options)\.)stdin\b/;

/** A tool reads stdin when it is given `-` for a file, or `--stdin`, and this one may have been given a real name. */
const isOnRequest = ({ path }: EmptyRead) => path.conditions.some(({ at }) => ASKS_FOR_STDIN.test(textAt(at)));

export const stdinUsedUp: Rule = {
  id: 'stdin-used-up',
  severity: 'warning',
  description:
    'The payload can be read from stdin only once, and this code comes too late: other code has read it, or a here-document has taken its place. The code gets nothing, so a guard lets everything through.',
  check: eachCode(code => {
    const read = code.reading.emptyReads.find(one => !ONLY_DRAINS.test(textAt(one.at)) && !isOnRequest(one));
    if (!read) return [];
    const message =
      read.cause === 'read-before'
        ? `Stdin can be read once, and ${quote(textAt(read.by))} has done so, so this gets nothing. Keep the payload in a variable.`
        : 'Here stdin holds the program itself, so this gets nothing of the payload. Hand the payload over in a variable, or move the program to a file.';
    return code.hit(read.at, message);
  }),
};
