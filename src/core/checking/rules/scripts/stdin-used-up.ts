import { quote } from '../../../wording';
import { textAt } from '../../code/place';
import type { EmptyRead } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const ONLY_DRAINS = /^cat *&?> *\/dev\/null/;
const EQUALS_A_DASH = /= *["']?-["']?( |$)/;

/** A tool reads stdin when it is given `-` for a file, and this one may have been given a real name. */
const isForADash = ({ path }: EmptyRead) => path.conditions.some(({ at }) => EQUALS_A_DASH.test(textAt(at)));

export const stdinUsedUp: Rule = {
  id: 'stdin-used-up',
  severity: 'warning',
  description:
    'A read of stdin after other code has read it, or in a program that comes from a here-document, which takes the place of stdin. It gets nothing, so a guard lets everything through.',
  check: eachCode(code => {
    const read = code.reading.emptyReads.find(one => !ONLY_DRAINS.test(textAt(one.at)) && !isForADash(one));
    if (!read) return [];
    const message =
      read.cause === 'read-before'
        ? `Stdin can be read once, and ${quote(textAt(read.by))} has done so, so this gets nothing. Keep the payload in a variable.`
        : 'Here stdin holds the program itself, so this gets nothing of the payload. Hand the payload over in a variable, or move the program to a file.';
    return code.hit(read.at, message);
  }),
};
