import type { HookFile, HookSite } from '../../configuration/hook-file';
import { groupBy } from '../../group-by';
import type { Finding } from './check-file';

/** A finding is a hook's when it is in the handler, on its group or on its event's key. */
function concerns({ span: { start } }: Finding, { node, group, block }: HookSite): boolean {
  const inside = (span: { start: number; end: number }) => span.start <= start && start < span.end;
  return (
    inside(node) ||
    inside(block.entry.keySpan) ||
    (inside(group.node) && !group.handlers.some(handler => inside(handler.node)))
  );
}

/** The findings in scripts, by the id of each hook that they concern. */
export function scriptFindingsByHook(findings: readonly Finding[]): (hookId: string) => Finding[] {
  const pairs = findings.flatMap(finding => (finding.hookIds ?? []).map(id => ({ id, finding })));
  const byId = groupBy(pairs, ({ id }) => id);
  return id => byId.get(id)?.map(({ finding }) => finding) ?? [];
}

/** Looks up a hook's findings: those in its own text, then those in the scripts that it leads to. */
export function findingsBySite(findings: readonly Finding[]): (site: HookSite) => Finding[] {
  const [byFile, inScripts] = [groupBy(findings, ({ file }) => file), scriptFindingsByHook(findings)];
  return site => [
    ...(byFile.get(site.hook.source.path) ?? []).filter(finding => concerns(finding, site)),
    ...inScripts(site.hook.id),
  ];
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
  const sites = files.flatMap(({ sites }) => sites).filter(({ hook }) => hookIds.includes(hook.id));
  return [...new Set(sites.flatMap(findingsBySite(findings)))]
    .filter(({ severity }) => severity !== 'hint')
    .map(({ rule, message, file, start }) => ({ rule, message, file, line: start.line }));
}
