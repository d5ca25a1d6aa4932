import type { LoadProblem } from '../../../configuration/problem';
import { readEvent } from '../../../configuration/read-events';
import { child, liveEntries, pathTo, type Entry, type Node } from '../../../configuration/tree';
import { EVENT_NAMES, eventNamed } from '../../../spec/events';
import { EVENT_MYTHS, mythAbout } from '../../../spec/myths';
import { nearestName, quote } from '../../../wording';
import { setting, type Fix, type Hit, type Rule } from '../rule';
import { handlerFix } from './invalid-handler';
import { moveGroups } from './problems';

/** What Claude Code would find wrong under the event, once it has its real name. */
function faultsUnder(entry: Entry, meant: string): LoadProblem[] {
  const problems: LoadProblem[] = [];
  readEvent({ ...entry, key: meant }, problems);
  return problems;
}

function renaming({ node }: Entry, map: Node, meant: string, faults: LoadProblem[], isSlip: boolean): Fix | undefined {
  const joinsOthers = !!child(map, meant);
  if (joinsOthers && !node.items) return undefined;
  // Groups that join others are copied as they are.
  const repairs = faults.flatMap(
    fault => (fault.kind === 'invalid-handler' && !joinsOthers && handlerFix(fault)) || [],
  );
  const rest = repairs.length < faults.length ? ' (an entry stays invalid)' : ', and correct the handler';
  return {
    title: `Change to "${meant}"${faults.length > 0 ? rest : ''}`,
    safe: isSlip && faults.length === 0,
    changes: [
      ...repairs.flatMap(fix => ('changes' in fix ? fix.changes : [])),
      ...moveGroups(node, map, pathTo(map), meant),
    ],
  };
}

function alsoToCorrect([fault]: LoadProblem[]): string {
  if (!fault) return '';
  const outcome = fault.drops === 'file' ? 'ignore the whole file' : 'drop it';
  return ` Correct the entry under it too, or Claude Code will then ${outcome}: ${fault.message}`;
}

export const unknownEvent: Rule = {
  id: 'unknown-event',
  severity: 'error',
  description:
    'A misspelled event, a well-known event that does not exist, or a second `hooks` wrapper. Those hooks never run. Other unknown names are left alone, since they may be newer than Hookwright. The fix uses the real name, and corrects an invalid handler under it where it can.',
  fixes: { unsafeWhere: 'the name is no slip, but a guess at another event, or an entry under it is invalid' },
  check: ({ file }) =>
    file.blocks.flatMap(({ spec, entry }): Hit | [] => {
      const { key, keySpan, node } = entry;
      const map = node.parent;
      if (spec || !map || !(node.items ?? node.entries)) return [];
      if (key === 'hooks' && liveEntries(node).some(entry => eventNamed(entry.key))) {
        const unwrap = setting(map, node.value, { title: 'Remove the second wrapper', safe: true });
        const message =
          'There is one "hooks" wrapper too many, so these hooks never run. Put the events directly in the outer one.';
        return { span: keySpan, message, fix: map.entries?.length === 1 ? unwrap : undefined };
      }
      const slipFor = nearestName(key, EVENT_NAMES);
      const meant = slipFor ?? mythAbout(EVENT_MYTHS, key);
      // A leading mark is how people set an event aside on purpose.
      if (meant === undefined || !/^[a-z]/i.test(key)) return [];
      const lead = `${quote(key)} is not an event, so these hooks never run.`;
      if (!meant)
        return { span: keySpan, message: `${lead} Use a real one, such as PreToolUse or PostToolUse with a matcher.` };
      const faults = faultsUnder(entry, meant);
      return {
        span: keySpan,
        message: `${lead} Use "${meant}".${alsoToCorrect(faults)}`,
        fix: renaming(entry, map, meant, faults, meant === slipFor),
        habit: key.toLowerCase() === meant.toLowerCase() ? `${file.source.path} ${faults[0]?.kind}` : undefined,
      };
    }),
};
