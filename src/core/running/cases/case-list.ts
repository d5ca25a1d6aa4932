import { TOOL_SAMPLES } from '../dry-run/tool-samples';
import { maskSecrets } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { isObject, own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import type { Case, CaseList } from './case-shape';

export const LISTS = ['block', 'allow'] as const;
export type ListName = (typeof LISTS)[number];

/** Whether one text says enough of the event's input, and the event can be blocked. */
export const takesLists = (event: EventSpec): boolean =>
  !!event.guard && (isToolEvent(event) || event.name === 'UserPromptSubmit');

export const toolOfList = ({ tool, input }: CaseList): string =>
  tool ?? (typeof input?.tool_name === 'string' ? input.tool_name : 'Bash');

function inputWith(event: EventSpec, list: CaseList, entry: string): JsonObject {
  const { input = {} } = list;
  if (!isToolEvent(event)) return { ...input, prompt: entry };
  const tool = toolOfList(list);
  const [main = '', ...others] = own(TOOL_INPUTS, tool)?.required ?? [];
  const sample = TOOL_SAMPLES.find(one => one.tool === tool)?.input;
  const sampled = Object.fromEntries(others.map(name => [name, sample?.[name]]));
  const given = isObject(input.tool_input) ? input.tool_input : {};
  return { ...input, tool_name: tool, tool_input: { ...sampled, ...given, [main]: entry } };
}

/** The case that one entry of a list stands for. */
export function listedCase(event: EventSpec, list: CaseList, kind: ListName, entry: string): Case {
  const shared = Object.entries(list).filter(([field]) => !['tool', ...LISTS].includes(field));
  return {
    ...Object.fromEntries(shared),
    name: `${list.name}: ${kind}s ${maskSecrets(entry).replace(/\r?\n/g, ' ⏎ ')}`,
    event: list.event,
    input: inputWith(event, list, entry),
    expect: { ...list.expect, blocked: kind === 'block' },
  };
}
