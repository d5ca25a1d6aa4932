import type { HookFile } from '../../configuration/hook-file';
import type { RegexTester } from '../../configuration/matching/matcher';
import { child, type Span } from '../../configuration/tree';
import { defaultTimeout } from '../../spec/events';
import { HANDLERS, isHandlerType } from '../../spec/handlers';
import { own } from '../../spec/shape';
import { duration } from '../../wording';
import { describeEvent } from '../schema/describe-event';
import { hasSchema } from '../schema/hooks-schema';
import { describeMatcher, type ProjectNames } from './matcher-help';

export interface Hover {
  span: Span;
  text: string;
  /** Otherwise it may quote the user, and is plain text. */
  markdown?: boolean;
}

/** The editor shows the findings that underline the spans in `flagged` in the same hover. */
export function hoverAt(
  file: HookFile,
  offset: number,
  names: ProjectNames,
  tryRegex: RegexTester,
  flagged: readonly Span[],
): Hover | undefined {
  const under = (span: Span) => span.start <= offset && offset < span.end;
  // Where a schema is bound, it describes the keys.
  const describesKeys = !hasSchema(file.source.path);
  const block = file.blocks.find(({ entry }) => under(entry.keySpan) || under(entry.node));
  if (!block?.spec) return undefined;
  const { spec, entry, groups } = block;
  if (under(entry.keySpan))
    return describesKeys ? { span: entry.keySpan, text: describeEvent(spec), markdown: true } : undefined;

  const group = groups.find(({ node }) => under(node));
  const matcher = child(group?.node, 'matcher');
  if (matcher && under(matcher)) {
    const text = describeMatcher(spec, group?.matcher, names, tryRegex, { hasFinding: flagged.some(under) });
    return text ? { span: matcher, text } : undefined;
  }

  const handler = group?.handlers.find(({ node }) => under(node))?.node;
  const type = child(handler, 'type')?.value;
  if (!isHandlerType(type)) return undefined;
  const timeout = child(handler, 'timeout');
  if (timeout && under(timeout) && typeof timeout.value === 'number') {
    return {
      span: timeout,
      text: `${duration(timeout.value)}. Without "timeout", this hook has ${duration(defaultTimeout(spec, type))}.`,
    };
  }
  const field = describesKeys ? handler?.entries?.find(({ keySpan }) => under(keySpan)) : undefined;
  const text =
    field?.key === 'type' ? HANDLERS[type].summary : own(HANDLERS[type].fields, field?.key ?? '')?.description;
  return field && text ? { span: field.keySpan, text } : undefined;
}
