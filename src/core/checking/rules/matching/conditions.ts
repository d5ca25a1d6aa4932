import type { Change } from '../../../configuration/edit/change';
import type { HookFile, HookSite } from '../../../configuration/hook-file';
import { parseIfRule } from '../../../configuration/matching/if-rule';
import { child, pathTo, type Node } from '../../../configuration/tree';
import type { EventSpec } from '../../../spec/event-spec';
import { isToolEvent } from '../../../spec/events';
import type { JsonObject } from '../../../spec/shape';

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
    const parts = splitOutsideParentheses(text).flatMap(splitSideBySide);
    const isList = parts.length > 1 && parts.every(part => /^([A-Z]\w*|mcp__\S+)$/.test(parseIfRule(part)?.tool ?? ''));
    return { site, event: site.block.spec, node, text, several: isList ? parts : undefined };
  });
}

/** Those that Claude Code reads as one rule, and tries on a tool call. */
export const singleConditionsOf = (file: HookFile): IfSite[] =>
  conditionsOf(file).filter(({ event, several }) => isToolEvent(event) && !several);

/** Splits at `|`, `||`, `,`, `&&`, `or` and `and` outside parentheses. */
export function splitOutsideParentheses(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const token of text.split(/([()|,]|&&| (?:or|and|OR|AND) )/)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && /^([|,]|&&| (or|and) )$/i.test(token)) parts.push('');
    else parts.push((parts.pop() ?? '') + token);
  }
  return parts.map(part => part.trim()).filter(Boolean);
}

/** Splits rules that have only spaces, a semicolon or nothing between them. */
function splitSideBySide(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const token of text.split(/([()\s;])/)) {
    depth += Number(token === '(') - Number(token === ')');
    const separates = depth === 0 && /^[\s;]$/.test(token);
    if (!separates) parts.push((parts.pop() ?? '') + token);
    if (separates || (depth === 0 && token === ')')) parts.push('');
  }
  return parts.filter(Boolean);
}

/** Gives a handler the first rule as its `if`, and adds a copy of it for each further rule. */
export function oneHandlerPerRule(handler: Node, [first, ...rest]: string[]): Change[] {
  const path = pathTo(handler);
  const copy = (rule: string, index: number): Change => ({
    op: 'insert',
    path: [...path.slice(0, -1), Number(path.at(-1)) + index + 1],
    value: { ...(handler.value as JsonObject), if: rule },
  });
  return [{ op: 'set', path: [...path, 'if'], value: first }, ...rest.map(copy)];
}
