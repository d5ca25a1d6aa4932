import { eventFor, type HookFile } from '../../../configuration/hook-file';
import { parseMatcher, type Matcher } from '../../../configuration/matching/matcher';
import type { Group } from '../../../configuration/read-events';
import { child, spanInString, type Node, type Span } from '../../../configuration/tree';
import { memoize } from '../../../memo';
import type { EventSpec, MatcherSpec } from '../../../spec/event-spec';
import { eventNamed } from '../../../spec/events';
import { TOOL_ALIASES } from '../../../spec/tools';
import { setting, type Fix } from '../rule';

/** A matcher that Claude Code compares with something. */
export interface MatcherSite {
  event: EventSpec;
  spec: MatcherSpec;
  group: Group;
  node: Node;
  text: string;
  parsed: Matcher;
}

/** An agent's Stop is a SubagentStop, which takes a matcher. */
export const eventOf = ({ source }: HookFile, key: string): EventSpec | undefined => eventNamed(eventFor(source, key));

export const matchersOf = memoize(findMatchers, new WeakMap());

function findMatchers(file: HookFile): MatcherSite[] {
  return file.blocks.flatMap(({ entry, groups }) => {
    const event = eventOf(file, entry.key);
    const spec = event?.matcher;
    return groups.flatMap(group => {
      const node = child(group.node, 'matcher');
      return spec && node && group.matcher
        ? { event, spec, group, node, text: group.matcher, parsed: parseMatcher(group.matcher, spec) }
        : [];
    });
  });
}

export const isKnownValue = (spec: MatcherSpec, name: string): boolean =>
  spec.values.includes(name) || (!!spec.tools && Object.hasOwn(TOOL_ALIASES, name));

/** A name in a plain list that is none of the event's known values. */
export interface StrayName extends MatcherSite {
  name: string;
  names: string[];
  span: Span;
  /** No other name in the list could fire. */
  alone: boolean;
  /** Safe, since the name matches nothing today and the others stay as they are. */
  replaceWith(name: string): Fix;
}

export function strayNames(file: HookFile): StrayName[] {
  return matchersOf(file).flatMap(site => {
    const { parsed, spec, text, node } = site;
    if (parsed.kind !== 'names' || parsed.names.every(name => isKnownValue(spec, name))) return [];
    const { names } = parsed;
    const alone = !names.some(name => isKnownValue(spec, name) || /^mcp__.+__./.test(name));
    return Array.from(text.matchAll(/[^|, ](?:[^|,]*[^|, ])?/g)).flatMap(({ 0: name, index }) => {
      const end = index + name.length;
      const replaceWith = (value: string) =>
        matcherFix(site, text.slice(0, index) + value + text.slice(end), { title: `Change to "${value}"`, safe: true });
      return isKnownValue(spec, name)
        ? []
        : { ...site, name, names, alone, span: spanInString(file.text, node, index, end), replaceWith };
    });
  });
}

export const matcherFix = (
  { node }: MatcherSite,
  value: string,
  { safe, title = `Change to "${value}"` }: { safe: boolean; title?: string },
): Fix => setting(node, value, { title, safe });

export const neverFires = (alone: boolean): string =>
  alone ? 'so this hook never runs' : 'so this part of the matcher does nothing';
