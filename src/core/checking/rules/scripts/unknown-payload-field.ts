import type { HookSite } from '../../../configuration/hook-file';
import { child, spanInString, type Node } from '../../../configuration/tree';
import { eventNamed, EVENTS, isToolEvent } from '../../../spec/events';
import { mythAbout, PAYLOAD_MYTHS } from '../../../spec/myths';
import { payloadFields } from '../../../spec/payload';
import { own } from '../../../spec/shape';
import { TOOL_INPUTS } from '../../../spec/tools';
import { either, nearestName, quote } from '../../../wording';
import { textAt } from '../../code/place';
import type { PayloadRead, Reading } from '../../code/reading';
import { codeOf, servedBy, type HookCode, type Served } from '../hook-code';
import type { Hit, Rule, RuleContext } from '../rule';
import { looksForFailure } from './failure-never-seen';
import { isOnlyLogged } from './only-logged';

const fieldsOf = (tools: string[]) => tools.flatMap(tool => Object.keys(own(TOOL_INPUTS, tool)?.fields ?? {}));
const ANY_TOOL_FIELD = fieldsOf(Object.keys(TOOL_INPUTS));
const ANY_EVENT_FIELD = new Set(EVENTS.flatMap(event => Object.keys(event.payload)));

const meantBy = (name: string, known: string[]) =>
  known.find(field => field === mythAbout(PAYLOAD_MYTHS, name)) ?? nearestName(name, known);

/** The field of each tool that holds the text which it writes. */
const NEW_TEXT = ['content', 'new_string', 'new_source'];

/** What asks for a field: a hook's code, or the `input` of an MCP call. */
type Reader = Pick<HookCode, 'event' | 'dedicated' | 'served'> & { reading: Pick<Reading, 'reads'> };

interface Fault {
  lacks: string;
  meant?: string;
  /** Another event or tool has it, so code that serves several may ask for it on purpose. */
  borrowed?: boolean;
  /** What is meant has another shape, so a new name is not enough. */
  reshaped?: boolean;
}

const isResult = (name: string) => (mythAbout(PAYLOAD_MYTHS, name) ?? name) === 'tool_response';

/** A field that Hookwright merely does not know may be newer than it, so only slips and borrowed names count. */
function eventFault(name: string, { event, dedicated }: Reader): Fault | undefined {
  const fields = Object.keys(payloadFields(event));
  // In the same words for each event of a shared script, it is one finding.
  const lacks = `The payload ${dedicated ? `of ${event.name} ` : ''}has no ${quote(name)}`;
  const borrowed = ANY_EVENT_FIELD.has(name);
  if (isToolEvent(event) && ANY_TOOL_FIELD.includes(name)) return { lacks, meant: `tool_input.${name}`, borrowed };
  if (event.name === 'PostToolUseFailure' && isResult(name))
    return { lacks, meant: 'error', borrowed: true, reshaped: true };
  const meant = meantBy(name, fields) ?? Object.keys(event.payload).find(field => field.endsWith(`_${name}`));
  return meant || borrowed ? { lacks, meant, borrowed } : undefined;
}

function toolFault(name: string, { tools }: Served, { reading }: Reader): Fault | undefined {
  const fields = fieldsOf(tools ?? []);
  if (!tools || fields.includes(name)) return undefined;
  const lacks = `The input of ${either(tools)} has no ${quote(name)}`;
  const meant =
    meantBy(name, fields) ?? (NEW_TEXT.includes(name) ? fields.find(field => NEW_TEXT.includes(field)) : undefined);
  const borrowed = ANY_TOOL_FIELD.includes(name);
  // Code that tells tools apart, or reads a field that these tools do have, may be shared with other matchers.
  const knowsTools = reading.reads.some(
    ({ path }) => path[0] === 'tool_name' || (!meant && fields.includes(path[1] ?? '')),
  );
  if (borrowed && knowsTools && !mythAbout(PAYLOAD_MYTHS, name)) return undefined;
  return meant || borrowed ? { lacks, meant: meant && `tool_input.${meant}`, borrowed } : undefined;
}

function faultOf({ path: [first = '', second, third], places }: PayloadRead, code: Reader): Fault | undefined {
  if (!(first in payloadFields(code.event))) return second ? undefined : eventFault(first, code);
  return first === 'tool_input' && second && !third
    ? toolFault(second, code.served(places[1]?.file.path), code)
    : undefined;
}

function mayBeThere(read: PayloadRead, code: HookCode): boolean {
  const [first] = read.path;
  return !first || !!read.anyDepth || (first in payloadFields(code.event) && !faultOf(read, code));
}

/** A key that is searched for in the payload's text, at the depth at which it is meant. */
function located(read: PayloadRead, { event }: HookCode): PayloadRead | [] {
  const [name = ''] = read.path;
  if (!read.anyDepth) return read;
  const fields = payloadFields(event);
  if (!isToolEvent(event)) return meantBy(name, Object.keys(fields)) ? read : [];
  // The input of an MCP tool and the result of any tool may have any key.
  if (nearestName(name, Object.keys(fields))) return read;
  return 'tool_response' in fields
    ? []
    : { ...read, path: ['tool_input', name], places: [...read.places, ...read.places] };
}

const messageOf = ({ lacks, meant }: Fault) => `${lacks}, so this is always absent.${meant ? ` Read ${meant}.` : ''}`;

const leadsThrough = ({ path }: PayloadRead, keys: readonly string[]) => keys.every((key, at) => path[at] === key);

function hitOf(read: PayloadRead, reads: PayloadRead[], code: HookCode): Hit | [] {
  const fault = faultOf(read, code);
  const [first, last] = [read.places[0], read.places.at(-1)];
  const isOtherRules = code.event.name === 'PostToolUse' && looksForFailure(read);
  if (!fault || !first || !last || isOtherRules) return [];
  if (read.alternatives.some(other => mayBeThere(other, code))) return [];
  const { meant, borrowed, reshaped } = fault;
  const isShared = !code.dedicated || [...code.served(last.file.path).events].some(event => event !== code.event.name);
  const readsRightOne = meant && reads.some(other => leadsThrough(other, meant.split('.')));
  if (readsRightOne || (borrowed && isShared)) return [];
  // Where another field holds the value, the log could have it.
  if (!meant && isOnlyLogged(read, code.reading.live)) return [];
  // Of several guesses, only one that stands for a field which the code lacks is worth a word.
  const [top] = meant?.split('.') ?? [];
  const isGuess = read.alternatives.some(other => !leadsThrough(other, read.path));
  if (isGuess && (!top || (top !== read.path[0] && reads.some(({ path }) => path[0] === top)))) return [];

  const isOnePiece = read.dotted && textAt({ ...last, start: first.start }) === read.path.join('.');
  const at = isOnePiece ? { ...last, start: first.start } : last;
  const isSameDepth = meant?.split('.').length === read.path.length;
  const text = isOnePiece ? meant : isSameDepth ? meant?.split('.').at(-1) : undefined;
  const edit = text && !reshaped && /^[\w.]+$/.test(textAt(at)) ? { ...at, text } : undefined;
  return code.hit(at, messageOf(fault), { title: `Change to ${meant}`, safe: false, edit });
}

const leavesOf = (node: Node): Node[] =>
  (node.items ?? node.entries?.map(entry => entry.node))?.flatMap(leavesOf) ?? [node];

function inMcpInput({ hook, node }: HookSite, { file }: RuleContext): Hit[] {
  const [event, input] = [eventNamed(hook.event), child(node, 'input')];
  if (hook.handler?.type !== 'mcp_tool' || !event || !input) return [];
  const uses = leavesOf(input).flatMap(leaf =>
    Array.from(String(leaf.value).matchAll(/(?<=\$\{)[\w.]+(?=\})/g), ({ 0: name, index }) => ({
      read: { path: name.split('.'), places: [], dotted: true, alternatives: [] },
      span: spanInString(file.text, leaf, index, index + name.length),
    })),
  );
  const reader = { event, dedicated: true, served: () => servedBy([hook]), reading: { reads: [] } };
  return uses.flatMap(({ read, span }) => {
    const fault = faultOf(read, reader);
    return fault ? { span, message: messageOf(fault) } : [];
  });
}

function inCode(code: HookCode): Hit[] {
  const reads = code.reading.reads.flatMap(read => located(read, code));
  return reads.flatMap(read => hitOf(read, reads, code));
}

export const unknownPayloadField: Rule = {
  id: 'unknown-payload-field',
  severity: 'warning',
  description:
    "A payload field that the event or the matcher's tools do not have, such as `.command` for `.tool_input.command`, `content` for Edit, or `${tool_input.filepath}` in the `input` of an `mcp_tool` hook. The value is always absent, so a guard never fires. Code that also reads the right field is left alone. So is a field with a default that is only logged, if no other field holds that value. The fix corrects the name in code.",
  fixes: 'unsafe',
  check: context => [
    ...codeOf(context).flatMap(inCode),
    ...context.file.sites.flatMap(site => inMcpInput(site, context)),
  ],
};
