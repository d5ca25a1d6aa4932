import { howToBeHeard } from '../../../configuration/advice';
import { honours } from '../../../spec/answers';
import { printsBefore } from '../../code/questions';
import type { Print, Reading } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const NAMES_CLAUDE = /^\W*(claude|assistant|note to claude)\s*[:,]|<system-reminder>/im;
const INSTRUCTS =
  /\b(you (must|should|need to|have to)|remember to|(don't|do not) forget|make sure (to|you)|be sure to|before you|please (run|use|update|fix|add|check|review))\b|^\W*reminder\b/im;

const OPENS_WITH_AN_ORDER =
  /^\W*((important|note)\W+)?((always|never) (run|use|edit|commit|check|include|add|prefer)|do not|don't|consider \w+ing)\b/im;

const isAdvice = ({ stream, form, words }: Print) =>
  stream === 'stdout' &&
  form === 'text' &&
  [NAMES_CLAUDE, INSTRUCTS, OPENS_WITH_AN_ORDER].some(sign => sign.test(words));

function firstAdvice({ prints, exits }: Reading): Print | undefined {
  const advice = prints.filter(isAdvice);
  if (advice.length === 0) return undefined;
  const beforeBlocks = new Set<Print>();
  for (const exit of exits) if (exit.code !== 0) for (const print of printsBefore(exit)) beforeBlocks.add(print);
  return advice.find(print => !beforeBlocks.has(print));
}

export const unreadAdvice: Rule = {
  id: 'unread-advice',
  severity: 'warning',
  description:
    'The hook prints advice for Claude as plain text, but on this event Claude never sees stdout. Only text that names Claude or tells it what to do is reported, not a log line.',
  check: eachCode(code => {
    const { event, dedicated, reading } = code;
    const advice = dedicated && !event.stdout && firstAdvice(reading);
    const reachesClaude = honours(event, 'additionalContext') || event.exit2 === 'claude';
    const remedy = reachesClaude && howToBeHeard(event);
    if (!advice || !remedy) return [];
    return code.hit(
      advice.at,
      `On ${event.name}, Claude does not read plain stdout, so this never reaches it. ${remedy}`,
    );
  }),
};
