import type { Hook } from '../../configuration/hook';
import { parseIfRule } from '../../configuration/matching/if-rule';
import { parseMatcher } from '../../configuration/matching/matcher';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { valueAt, type JsonObject } from '../../spec/shape';
import { EDITING_TOOLS, isShellTool } from '../../spec/tools';
import { nearestName, quote } from '../../wording';

/** A small change to a hook's filters. If it lets a skipped call through, that call was a near miss. */
export interface Widening {
  matcher: string;
  if?: string;
  /** An `if` names one tool, so a second tool needs a second hook. */
  copy?: boolean;
  /** What the missed calls have in common. */
  missed: string;
  /** The change, as a button says it. */
  label: string;
}

const isEditing = (tool: string) => EDITING_TOOLS.includes(tool);

function ofMatcher(event: EventSpec, { matcher = '', written }: Hook, value: string): Widening[] {
  const rule = typeof written.if === 'string' ? written.if : undefined;
  const changed = (to: string, missed: string) => [
    { matcher: to, if: rule, missed, label: `Change the matcher to ${quote(to)}` },
  ];
  if (isToolEvent(event) && !rule && parseIfRule(matcher)?.tool === value && matcher !== value) {
    const missed = `${value}, since a matcher sees only the tool's name`;
    return [{ matcher: value, if: matcher, missed, label: `Move ${quote(matcher)} to "if"` }];
  }
  const parsed = parseMatcher(matcher, event.matcher ?? {});
  const names = parsed.kind === 'names' ? parsed.names : [];
  const replaced = (old: string, name: string) => names.map(other => (other === old ? name : other)).join('|');
  const slip = !names.includes(value) && nearestName(value, names);
  // Two real names may be a letter apart, as MCP tools often are.
  if (slip && !slip.startsWith('mcp__') && !event.matcher?.values.includes(slip))
    return changed(replaced(slip, value), `${value}, which the matcher spells ${quote(slip)}`);
  const server = names.find(name => name.startsWith('mcp__') && value.startsWith(`${name}__`));
  if (server && names.length === 1) return changed(`${server}__.*`, `tools of the server ${quote(server.slice(5))}`);
  return [];
}

/** Edit and Write change the same files, and neither a matcher nor an `if` for one covers the other. */
function ofSibling({ matcher = '', written }: Hook, tool: string): Widening[] {
  const rule = typeof written.if === 'string' ? parseIfRule(written.if) : undefined;
  const parsed = parseMatcher(matcher, { tools: true });
  const sibling = EDITING_TOOLS.find(other => other !== tool);
  const missed = `${tool}, which changes files as ${sibling} does`;
  if (!isEditing(tool)) return [];
  if (rule && isEditing(rule.tool) && rule.tool !== tool) {
    const copied = rule.pattern ? `${tool}(${rule.pattern})` : tool;
    return [{ matcher: tool, if: copied, copy: true, missed, label: `Add a copy for ${quote(copied)}` }];
  }
  // With a bracket after it, the name is meant as a rule, such as Edit(src/.*).
  if (rule || parsed.kind === 'broken' || !new RegExp(`\\b${sibling}\\b(?!\\()`).test(matcher)) return [];
  const wider = parsed.kind === 'names' ? [...parsed.names, tool].join('|') : `${matcher}|^${tool}$`;
  return [{ matcher: wider, missed, label: `Change the matcher to ${quote(wider)}` }];
}

/** `git commit *` does not match `git -C . commit`, where an option comes before the subcommand. */
function ofCommand({ matcher = '', written }: Hook, tool: string, command: unknown): Widening[] {
  const rule = typeof written.if === 'string' ? parseIfRule(written.if) : undefined;
  const [, program, rest] = /^([\w.-]+) (\w[\w -]*?)(?: ?\*|:\*)$/.exec(rule?.pattern ?? '') ?? [];
  if (!isShellTool(tool) || !program || !rest || typeof command !== 'string') return [];
  const words = command.split(/\s+/);
  const hasOptionFirst = words.some((word, index) => word === program && words[index + 1]?.startsWith('-'));
  if (!hasOptionFirst || !` ${words.join(' ')} `.includes(` ${rest} `)) return [];
  const wider = `${tool}(${program} *${rest}*)`;
  const missed = `${program} with an option before ${quote(rest)}`;
  return [{ matcher, if: wider, missed, label: `Change "if" to ${quote(wider)}` }];
}

/** The changes worth trying on a call that the hook's filters passed over. */
export function wideningsFor(event: EventSpec, hook: Hook, payload: JsonObject): Widening[] {
  const value = event.matcher && payload[event.matcher.field];
  if (typeof value !== 'string') return [];
  const ofTools = isToolEvent(event)
    ? [...ofSibling(hook, value), ...ofCommand(hook, value, valueAt(payload, 'tool_input.command'))]
    : [];
  return [...ofMatcher(event, hook, value), ...ofTools];
}

export const widened = (hook: Hook, widening: Widening): Hook => ({
  ...hook,
  matcher: widening.matcher,
  written: widening.if ? { ...hook.written, if: widening.if } : hook.written,
});
