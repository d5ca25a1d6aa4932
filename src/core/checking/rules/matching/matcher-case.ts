import { quote } from '../../../wording';
import type { Hit, Rule, RuleContext } from '../rule';
import { splitOutsideParentheses } from './conditions';
import { matcherFix, matchersOf, neverFires, strayNames } from './matchers';

const sameLetters = (name: string, values: readonly string[]) =>
  values.find(value => value.toLowerCase() === name.toLowerCase());

function inLists({ file }: RuleContext): Hit[] {
  return strayNames(file).flatMap((stray): Hit | [] => {
    const { name, names, spec, span, alone } = stray;
    const meant = sameLetters(name, spec.values);
    // People name their own agents "explore" and "plan".
    if (!meant || names.includes(meant) || spec.field === 'agent_type') return [];
    const message = `${quote(name)} matches no ${spec.noun}, ${neverFires(alone)}. Names are case-sensitive: use "${meant}".`;
    return { span, message, severity: alone ? 'error' : 'warning', fix: stray.replaceWith(meant) };
  });
}

function inRegexes({ file, facts }: RuleContext): Hit[] {
  return matchersOf(file).flatMap((site): Hit | [] => {
    const { parsed, spec, text, node } = site;
    // Unanchored, a lower-case word may be meant for MCP tools.
    if (parsed.kind !== 'regex' || spec.field === 'agent_type' || /mcp|__|^\.\*/.test(text)) return [];
    const corrected = text.replace(/(?<!\\)\b[a-z]+\b/gi, word => sameLetters(word, spec.values) ?? word);
    if (corrected === text) return [];
    const matches = (regex: RegExp) => facts.tryRegex(regex, spec.values)?.includes(true);
    if (matches(parsed.regex) !== false || !matches(new RegExp(corrected))) return [];
    const message = `${quote(text)} matches no known ${spec.noun}. Names are case-sensitive: use ${quote(corrected)}.`;
    // Without its anchor, "write" matches mcp__files__write_file today.
    const safe = !spec.tools || splitOutsideParentheses(text).every(part => part.startsWith('^'));
    return { span: node, message, severity: 'warning', fix: matcherFix(site, corrected, { safe }) };
  });
}

export const matcherCase: Rule = {
  id: 'matcher-case',
  severity: 'error',
  description:
    'A matcher such as `bash` for `Bash`. Case counts, so it never matches. It is a warning where the rest of the matcher may still fire. The fix corrects the case.',
  fixes: { unsafeWhere: 'the regular expression has no `^`, and so may match an MCP tool today' },
  check: context => [...inLists(context), ...inRegexes(context)],
};
