import type { HookFile, HookSite } from '../../../configuration/hook-file';
import { child, type Node } from '../../../configuration/tree';
import { parseIfRule } from '../../../configuration/matching/if-rule';
import type { EventSpec } from '../../../spec/event-spec';
import { isToolEvent } from '../../../spec/events';
import { splitOutsideParentheses } from './rule-lists';

/** A handler's `if`. */
export interface IfSite {
  site: HookSite;
  event: EventSpec;
  node: Node;
  text: string;
  /** The rules that it lists, where it is a list of several. */
  several?: string[];
}

export function conditionsOf({ sites }: HookFile): IfSite[] {
  return sites.flatMap(site => {
    const node = child(site.node, 'if');
    const text = node?.value;
    if (!node || typeof text !== 'string' || !text || !site.block.spec) return [];
    const parts = splitOutsideParentheses(text);
    const isList = parts.length > 1 && parts.every(part => /^([A-Z]\w*|mcp__\S+)$/.test(parseIfRule(part)?.tool ?? ''));
    return { site, event: site.block.spec, node, text, several: isList ? parts : undefined };
  });
}

/** Those that Claude Code reads as one rule, and tries on a tool call. */
export const singleConditionsOf = (file: HookFile): IfSite[] =>
  conditionsOf(file).filter(({ event, several }) => isToolEvent(event) && !several);
