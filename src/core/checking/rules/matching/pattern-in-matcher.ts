import { parseIfRule } from '../../../configuration/matching/if-rule';
import { child, pathTo } from '../../../configuration/tree';
import { patternTargetOf } from '../../../spec/tools';
import { quote } from '../../../wording';
import type { Facts, Fix, Hit, Rule } from '../rule';
import { oneHandlerPerRule, splitOutsideParentheses } from './conditions';
import { isKnownValue, matchersOf, type MatcherSite } from './matchers';

const FILE_GLOB = /^[\w./*-]*\*[\w/*-]*\.(?:\w+|\{[\w,]+\})$|^[\w./-]+\/\*\*?$/;
const FILE_REGEX = /^(?:\.\*)?\\\.[\w(|?)]+\$?$/;
const EXPRESSION = /^tool(?:_name)?\s*==|\btool_input\./;

/** The parts of a tool matcher that try to say something about the call's arguments. */
export function argumentPatterns({ text, spec, parsed }: MatcherSite, facts: Facts): string[] {
  if (!spec.tools || parsed.kind === 'names' || parsed.kind === 'all') return [];
  if (FILE_GLOB.test(text) || EXPRESSION.test(text)) return [text];
  return splitOutsideParentheses(text).filter(part => {
    const tool = /^(\w+)(?:\(.+\)$|:.| [^|]|\.\*[a-z\\ ])/.exec(part)?.[1];
    if (!tool || !isKnownValue(spec, tool)) return FILE_GLOB.test(part) || FILE_REGEX.test(part);
    try {
      return facts.tryRegex(new RegExp(part), spec.values)?.includes(true) === false;
    } catch {
      return true;
    }
  });
}

function moveToIf({ node, group }: MatcherSite, patterns: string[], neverRuns: boolean): Fix | undefined {
  const rules = patterns.flatMap(part =>
    FILE_GLOB.test(part) ? [`Edit(${part})`, `Write(${part})`] : part.replace(/^(Edit|Write|Read):(.+)/, '$1($2)'),
  );
  const parsed = rules.map(parseIfRule);
  const usable = parsed.every(
    rule =>
      rule &&
      /^\w+$/.test(rule.tool) &&
      (!rule.pattern || (patternTargetOf(rule.tool) && !/[{|\\]|\.\*/.test(rule.pattern))),
  );
  const movable = group.handlers.every(
    handler => handler.valid && handler.node.parent?.items && handler.node !== group.node && !child(handler.node, 'if'),
  );
  if (!usable || !movable) return undefined;
  const tools = [...new Set(parsed.map(rule => rule?.tool))].join('|');
  const filters = parsed.some(rule => rule?.pattern)
    ? group.handlers.toReversed().flatMap(handler => oneHandlerPerRule(handler.node, rules))
    : [];
  // Which tools a bare glob is meant for is a guess.
  const safe = neverRuns && !patterns.some(part => FILE_GLOB.test(part));
  return {
    title: 'Move the pattern to "if"',
    safe,
    changes: [{ op: 'set', path: pathTo(node), value: tools }, ...filters],
  };
}

export const patternInMatcher: Rule = {
  id: 'pattern-in-matcher',
  severity: 'error',
  description:
    "Permission or glob syntax in a matcher, such as `Bash(git *)` or `*.ts`. A matcher sees only the tool's name. The fix keeps the tool there and moves the pattern to `if`, with one handler for each rule; a bare glob is taken to mean `Edit` and `Write`.",
  fixes: { unsafeWhere: 'the pattern is a bare glob, or the matcher already fires' },
  check: ({ file, facts }) =>
    matchersOf(file).flatMap((site): Hit | [] => {
      const patterns = argumentPatterns(site, facts);
      const [first] = patterns;
      if (!first) return [];
      const whole =
        site.parsed.kind === 'broken' ||
        facts.tryRegex((site.parsed as { regex: RegExp }).regex, site.spec.values)?.includes(true) === false;
      const effect = whole ? 'this hook never runs' : `${quote(first)} does not do what it says`;
      const onlyPatterns = first === site.text || patterns.length === splitOutsideParentheses(site.text).length;
      return {
        span: site.node,
        message: `A matcher is compared with the tool's name alone, so ${effect}. Name the tool here, and put the pattern in the handler's "if".`,
        severity: whole ? 'error' : 'warning',
        fix: onlyPatterns ? moveToIf(site, patterns, whole) : undefined,
      };
    }),
};
