import type { HookFile, HookSite } from '../../configuration/hook-file';
import { countBelow } from '../../configuration/lines';
import type { Group } from '../../configuration/read-events';
import type { Span } from '../../configuration/tree';
import { groupBy } from '../../group-by';
import { memoize } from '../../memo';
import type { Finding } from './check-file';

const byStart = (a: Finding, b: Finding) => a.span.start - b.span.start;

/** Looks up a hook's findings among those of its file: in the handler, on its group or on its event's key. */
function inText(findings: readonly Finding[]): (site: HookSite) => Finding[] {
  const sorted = findings.toSorted(byStart);
  const starts = sorted.map(({ span }) => span.start);
  const within = ({ start, end }: Span) => sorted.slice(countBelow(starts, start), countBelow(starts, end));
  const onGroup = memoize(({ node, handlers }: Group) => {
    const inHandlers = new Set(handlers.flatMap(handler => within(handler.node)));
    return within(node).filter(finding => !inHandlers.has(finding));
  });
  return ({ node, group, block }) =>
    [...new Set([...within(block.entry.keySpan), ...onGroup(group), ...within(node)])].sort(byStart);
}

/** The findings in scripts, by the id of each hook that they concern. */
export function scriptFindingsByHook(findings: readonly Finding[]): (hookId: string) => Finding[] {
  const pairs = findings.flatMap(finding => (finding.hookIds ?? []).map(id => ({ id, finding })));
  const byId = groupBy(pairs, ({ id }) => id);
  return id => byId.get(id)?.map(({ finding }) => finding) ?? [];
}

/** Looks up a hook's findings: those in its own text, then those in the scripts that it leads to. */
export function findingsBySite(findings: readonly Finding[]): (site: HookSite) => Finding[] {
  const byFile = new Map([...groupBy(findings, ({ file }) => file)].map(([file, own]) => [file, inText(own)]));
  const inScripts = scriptFindingsByHook(findings);
  return site => [...(byFile.get(site.hook.source.path)?.(site) ?? []), ...inScripts(site.hook.id)];
}

/** A finding as it is shown under a verdict. */
export interface Suspect {
  rule: string;
  message: string;
  file: string;
  line: number;
}

/** The errors and warnings of these hooks. */
export function suspectsAmong(
  findings: readonly Finding[],
  files: readonly HookFile[],
  hookIds: readonly string[],
): Suspect[] {
  const wanted = new Set(hookIds);
  const sites = files.flatMap(({ sites }) => sites).filter(({ hook }) => wanted.has(hook.id));
  return [...new Set(sites.flatMap(findingsBySite(findings)))]
    .filter(({ severity }) => severity !== 'hint')
    .map(({ rule, message, file, start }) => ({ rule, message, file, line: start.line }));
}
