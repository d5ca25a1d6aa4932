import { variableMyth } from '../../../spec/variables';
import { isWithin } from '../../code/place';
import type { OutsideValue } from '../../code/reading';
import { eachCode, type HookCode } from '../hook-code';
import type { Rule, RuleContext } from '../rule';

/** The names that people give to the payload or to a part of it. */
const OF_THE_PAYLOAD =
  /^(?!name$)(hook_?|tool_?|bash_?|edited_?|changed_?|user_?|raw_?)?(cmd|command|file|file_?(path|name)|path|input|payload|json|prompt|tool|name|data|event)(_?(json|data))?$/i;

const STANDS_FOR_NOTHING = /^(|\{\\?\}?|unknown|null|none)$/i;

/** The script has a use of its own for an absent argument, or takes it for an option. It is there for other callers. */
function isOptional(use: OutsideValue, all: readonly OutsideValue[]): boolean {
  const hasRealDefault = use.hasDefault && !STANDS_FOR_NOTHING.test(use.defaultText ?? '?');
  const picksMode = all.some(other => other.picksMode && other.name === use.name && other.at.file === use.at.file);
  return !use.parsed && (hasRealDefault || picksMode);
}

function expectsPayload(use: OutsideValue, { reading }: HookCode, { policy }: RuleContext): boolean {
  if (use.kind === 'variable') {
    const isOfHook = /^(HOOK|TOOL|CLAUDE)_/.test(use.name) && OF_THE_PAYLOAD.test(use.name.replace('CLAUDE_', ''));
    // `unknown-variable` reports the well-known names.
    return !variableMyth(use.name) && !(use.name in policy.env) && (isOfHook || (!!use.parsed && !reading.delegates));
  }
  if (isOptional(use, reading.outsideValues)) return false;
  const decides = reading.exits.some(
    ({ code, path }) => code === 2 && path.conditions.some(({ at }) => isWithin(use.at, at)),
  );
  return !!use.parsed || decides || OF_THE_PAYLOAD.test(use.keptAs ?? '');
}

export const payloadNotPassed: Rule = {
  id: 'payload-not-passed',
  severity: 'warning',
  description:
    'Code that never reads stdin, and takes the payload from an argument that the hook does not pass or from a variable that nothing sets. It sees nothing, so a guard lets everything through.',
  check: eachCode((code, context) => {
    const { readsStdin, live, outsideValues } = code.reading;
    const mayReadStdin = readsStdin || /\bstdin\b/.test(live);
    const use = !mayReadStdin && outsideValues.find(value => expectsPayload(value, code, context));
    if (!use) return [];
    const absence = use.kind === 'argument' ? `The hook passes no ${use.name}` : `Claude Code never sets ${use.name}`;
    return code.hit(use.at, `${absence}, so this is empty. The payload comes on stdin, as JSON: read it from there.`);
  }),
};
