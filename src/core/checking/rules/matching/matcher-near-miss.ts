import { mythAbout, RETIRED_TOOLS, TOOL_MYTHS } from '../../../spec/myths';
import { TOOLS } from '../../../spec/tools';
import { either, nearestName, quote } from '../../../wording';
import type { Hit, Rule } from '../rule';
import {
  isKnownValue,
  matcherFix,
  matchersOf,
  neverFires,
  strayNames,
  type MatcherSite,
  type StrayName,
} from './matchers';

function strayHit(stray: StrayName): Hit | [] {
  const { name, names, spec, span, alone, event } = stray;
  if (RETIRED_TOOLS.includes(name) || spec.values.length === 0 || spec.field === 'agent_type') return [];
  const hit = (remedy: string, certain?: string): Hit => ({
    span,
    message: `${quote(name)} matches no ${spec.noun}, ${neverFires(alone)}. ${remedy}`,
    severity: alone ? 'error' : 'warning',
    fix: certain ? stray.replaceWith(certain) : undefined,
  });

  const near = nearestName(name, spec.values);
  if (near) return near.toLowerCase() === name.toLowerCase() || names.includes(near) ? [] : hit(`Use "${near}".`, near);
  if (/^(all|any|always)$/i.test(name))
    return hit('Use "*" to match everything.', names.length === 1 ? '*' : undefined);
  const myth = spec.tools ? mythAbout(TOOL_MYTHS, name) : undefined;
  if (myth) return names.includes(myth) ? [] : hit(`Claude Code's tool for that is "${myth}".`);
  const fromElsewhere = !spec.tools && (TOOLS.includes(name) || /^(init|start|new|exit)$/.test(name));
  return fromElsewhere ? hit(`On ${event.name} the matcher is one of ${either(spec.values.map(quote))}.`) : [];
}

/** Known names that are joined by a space or a semicolon, or written between slashes. */
function punctuationHit(site: MatcherSite): Hit | [] {
  const { text, spec, node, parsed } = site;
  if (parsed.kind === 'all' || parsed.kind === 'broken' || !/^\/.+\/$|\w[ ;&/]+\w|^\s+$/.test(text)) return [];
  const words = text.split(/[\s;&/|,]+/).filter(Boolean);
  if (!words.every(word => isKnownValue(spec, word))) return [];
  const meant = words.join('|') || '*';
  const message = `Claude Code reads ${quote(text)} as it stands, and no ${spec.noun} is called that. Write "${meant}".`;
  const mayFire = /[|,]/.test(text);
  const fix = matcherFix(site, meant, { safe: !mayFire && words.length > 0 });
  return { span: node, message, severity: mayFire ? 'warning' : 'error', fix };
}

export const matcherNearMiss: Rule = {
  id: 'matcher-near-miss',
  severity: 'error',
  description:
    "The matcher is a typo (`Bsah`, `Edit Write`), a common wrong name (`Shell`), or a tool's name on an event that has no tool, so it never matches. Other unknown names are not reported. It is a warning if another part of the matcher can still match. The fix corrects a typo.",
  fixes: { unsafeWhere: 'it rewrites the punctuation of a matcher that is blank or may already fire' },
  check({ file }) {
    const punctuated = matchersOf(file).flatMap(punctuationHit);
    const reported = new Set(punctuated.map(({ span }) => span));
    return [
      ...punctuated,
      ...strayNames(file)
        .filter(({ node }) => !reported.has(node))
        .flatMap(strayHit),
    ];
  },
};
