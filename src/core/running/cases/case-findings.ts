import { locator } from '../../configuration/lines';
import { parseJson } from '../../configuration/parse-json';
import { child, headOf, type Node } from '../../configuration/tree';
import type { Finding } from '../../checking/rules/check-file';
import type { Severity } from '../../checking/rules/rule';
import { quote } from '../../wording';
import { faultOf, type Fault } from './case-faults';
import { caseNodes, DEFAULT_SOURCE, versionFor, type WrittenCase } from './case-file';

/** The paths that a sound case needs in the project, and that are not there. */
function missingPaths(node: Node, isInProject: (path: string) => boolean): Fault[] {
  const itemsOf = (field: string) => child(node, field)?.items ?? [];
  const sources = itemsOf('sources').filter(({ value }) => value !== 'user' && value !== DEFAULT_SOURCE);
  const cwd = ['scratchProject', 'git', 'steps'].some(field => child(node, field)?.value)
    ? undefined
    : child(node, 'cwd');
  return [...sources, ...itemsOf('scratchProject'), ...(cwd ? [cwd] : [])].flatMap(span => {
    const path = String(span.value).replace(/^<project>/, '.');
    const isMissing = !/^<(scratch|home)>/.test(path) && !isInProject(path);
    return isMissing ? { span, fault: `${quote(String(span.value))} is not in the project.` } : [];
  });
}

function versionFault(text: string, cases: Node[]): Fault | undefined {
  const version = child(parseJson(text).root, 'version');
  const needed = versionFor(cases.flatMap(({ entries, value }) => (entries ? (value as WrittenCase) : [])));
  if (!version || Number(version.value) >= needed) return undefined;
  return { span: headOf(version), fault: `A file with "steps" or "git" has "version": ${needed}.` };
}

/** What `hookwright test` would refuse in a file of cases, found without running any. */
export function caseFindings(
  file: string,
  { text, error }: { text: string; error?: string },
  isInProject: (path: string) => boolean,
): Finding[] {
  const locate = locator(text);
  const finding = ({ span: { start, end }, fault }: Fault, severity: Severity, effect: string): Finding => ({
    rule: 'hookwright-cases',
    severity,
    file,
    span: { start, end },
    start: locate(start),
    end: locate(end),
    message: `${fault} ${effect}`,
  });

  const nodes = error ? { fault: error, span: { start: 0, end: 0 } } : caseNodes(text);
  if ('fault' in nodes) return [finding(nodes, 'error', 'No case in this file can run.')];
  const tooLow = versionFault(text, nodes);
  const ofCases = nodes.flatMap(node => {
    const fault = faultOf(node);
    if (fault) return finding(fault, 'error', 'This case fails without running.');
    // A build or a personal file may yet supply the path.
    return missingPaths(node, isInProject).map(missing => finding(missing, 'warning', 'This case fails until it is.'));
  });
  return tooLow
    ? [finding(tooLow, 'warning', 'That tells an earlier Hookwright to ask for an update.'), ...ofCases]
    : ofCases;
}
