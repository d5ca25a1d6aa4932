import type { PayloadRead } from '../../code/reading';
import { parseMatcher } from '../../match/matcher';
import { EVENTS, isToolEvent } from '../../spec/events';
import { mythAbout, PAYLOAD_MYTHS } from '../../spec/myths';
import { payloadFields } from '../../spec/payload';
import { own } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { either, nearestName, quote } from '../../wording';
import { codeOf, isShell, type HookCode } from '../hook-code';
import type { Hit, Rule } from '../rule';

const fieldsOf = (tools: string[]) => tools.flatMap(tool => Object.keys(own(TOOL_INPUTS, tool)?.fields ?? {}));
const ANY_TOOL_FIELD = fieldsOf(Object.keys(TOOL_INPUTS));
const ANY_EVENT_FIELD = new Set(EVENTS.flatMap(event => Object.keys(event.payload)));

const meantBy = (name: string, known: string[]) =>
  known.find(field => field === mythAbout(PAYLOAD_MYTHS, name)) ?? nearestName(name, known);

/** A field that Hookwright merely does not know may be newer than it, so only slips and borrowed names count. */
function faultOf(
  { path: [first = '', second] }: PayloadRead,
  { event, site }: HookCode,
): { lacks: string; meant?: string } | undefined {
  const fields = Object.keys(payloadFields(event));
  if (!fields.includes(first)) {
    const lacks = `The payload of ${event.name} has no ${quote(first)}`;
    if (isToolEvent(event) && ANY_TOOL_FIELD.includes(first)) return { lacks, meant: `tool_input.${first}` };
    const meant = meantBy(first, fields);
    return meant || ANY_EVENT_FIELD.has(first) ? { lacks, meant } : undefined;
  }
  const matcher = parseMatcher(site.hook.matcher, { tools: true });
  const tools =
    first === 'tool_input' && matcher.kind === 'names' ? matcher.names.filter(name => name !== 'MultiEdit') : [];
  if (!second || tools.length === 0 || !tools.every(tool => own(TOOL_INPUTS, tool)) || fieldsOf(tools).includes(second))
    return undefined;
  const meant = meantBy(second, fieldsOf(tools));
  return meant
    ? { lacks: `The input of ${either(tools)} has no ${quote(second)}`, meant: `tool_input.${meant}` }
    : undefined;
}

export const unknownPayloadField: Rule = {
  id: 'unknown-payload-field',
  severity: 'warning',
  description:
    'A payload field that the event does not have, such as `.command` for `.tool_input.command`. The value is always absent, so a guard never fires. Code that also reads the right field is left alone. The fix corrects a `jq` filter.',
  fixes: 'unsafe',
  check: context =>
    codeOf(context).flatMap(code =>
      code.reading.reads.flatMap((read): Hit | [] => {
        const { lacks, meant } = (code.dedicated && !read.hasAlternative && faultOf(read, code)) || {};
        const readsRightOne =
          meant && code.reading.reads.some(({ path }) => `${path.join('.')}.`.startsWith(`${meant}.`));
        if (!lacks || readsRightOne) return [];
        const end = read.path[0] === 'tool_input' ? read.start + read.path.slice(0, 2).join('.').length : read.end;
        const span = isShell(code) ? { start: read.start, end } : read;
        const fix =
          meant && isShell(code)
            ? { title: `Change to .${meant}`, safe: false, edit: { ...span, text: meant } }
            : undefined;
        return code.hit(span, `${lacks}, so this is always absent.${meant ? ` Read ${meant}.` : ''}`, fix);
      }),
    ),
};
