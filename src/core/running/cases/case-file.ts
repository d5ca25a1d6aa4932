import { basename } from 'pathe';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused } from '../../configuration/edit/change';
import { locator } from '../../configuration/lines';
import { misfits } from '../../configuration/misfit';
import { parseJson } from '../../configuration/parse-json';
import { child, headOf, nearestNode, type Node, type Span } from '../../configuration/tree';
import { maskSecrets } from '../../secrets';
import { eventNamed } from '../../spec/events';
import { list } from '../../spec/shape';
import { faultOf, type Fault } from './case-faults';
import { eventOfStep } from './step';
import { hasSteps, isCaseList, listedCase, LISTS, type Case, type ListName, type WrittenCase } from './case-shape';

export { DEFAULT_SOURCE, type Case, type CaseList, type Expectation, type WrittenCase } from './case-shape';

/** In the project. Every .json file in it holds cases. */
export const CASES_FOLDER = '.claude/hookwright/cases';
/** The newest. A release that does not know a field fails the case, and names the field. */
export const CASES_VERSION = 2;

/** The lowest version that holds these cases, so that earlier releases still read what they can. */
export const versionFor = (cases: WrittenCase[]): number => (cases.some(one => hasSteps(one) || one.git) ? 2 : 1);

/** A case, or what stands where one should and why it cannot run. Each entry of a list is a case. */
export type FoundCase = { name: string; line: number } & (SoundCase | Fault);

export interface SoundCase {
  case: Case;
  listed?: ListName;
  /** The line of each step. */
  stepLines?: number[];
  /** It runs as for someone who has installed its plugin, and so not in the plugin's own checkout. */
  inAnotherProject?: boolean;
}

/** The nodes of a file's cases, or why it has none. */
export function caseNodes(source: string): Node[] | Fault {
  const { root, problems } = parseJson(source);
  const start: Span = { start: 0, end: 1 };
  if (problems[0]) return { span: problems[0].span, fault: problems[0].message };
  if (!root?.entries) return { span: start, fault: 'The file must hold an object with "version" and "cases".' };
  const version = child(root, 'version');
  if (version && Number(version.value) > CASES_VERSION)
    return { span: headOf(version), fault: 'This version needs a newer Hookwright.' };
  const fields = { version: { type: 'integer', minimum: 1 }, cases: list() } as const;
  const [misfit] = misfits(root.value, fields, Object.keys(fields));
  if (misfit) return { span: headOf(nearestNode(root, misfit.path)), fault: misfit.message };
  return child(root, 'cases')?.items ?? [];
}

export function readCases(fileName: string, source: string): FoundCase[] {
  const nodes = caseNodes(source);
  const locate = locator(source);
  if ('fault' in nodes) {
    const { line } = locate(nodes.span.start);
    return [{ name: fileName, line, span: nodes.span, fault: `Line ${line}: ${nodes.fault}` }];
  }

  return nodes.flatMap((node, index): FoundCase | FoundCase[] => {
    const name = child(node, 'name')?.value;
    const found = {
      name: typeof name === 'string' ? maskSecrets(name) : `Case ${index + 1}`,
      line: locate(node.start).line,
    };
    const fault = faultOf(node);
    if (fault) return { ...found, ...fault };
    const written = node.value as WrittenCase;
    if (hasSteps(written)) {
      const stepLines = child(node, 'steps')?.items?.map(({ start }) => locate(start).line);
      return { ...found, stepLines, case: { ...written, event: eventOfStep(written.steps.at(-1) ?? {}), expect: {} } };
    }
    const event = eventNamed(written.event);
    if (!event || !isCaseList(written)) return { ...found, case: written as Case };
    return LISTS.flatMap(listed =>
      (child(node, listed)?.items ?? []).map(entry => {
        const made = listedCase(event, written, listed, String(entry.value));
        return { name: made.name, line: locate(entry.start).line, case: made, listed };
      }),
    );
  });
}

export const caseFileText = (cases: WrittenCase[]): string =>
  `${JSON.stringify({ version: versionFor(cases), cases }, null, 2)}\n`;

/** A file's text with more cases at its end. `before` is empty for a new file. Throws `EditRefused` for a broken one. */
export function appendCases(path: string, before: string, cases: WrittenCase[]): string {
  if (!before.trim()) return caseFileText(cases);
  const present = caseNodes(before);
  if ('fault' in present) {
    const { line } = locator(before)(present.span.start);
    throw new EditRefused(`${basename(path)} cannot be read, so nothing was saved. Line ${line}: ${present.fault}`);
  }
  const plain = JSON.parse(JSON.stringify(cases)) as unknown[];
  const version = versionFor(cases);
  const isTooOld = Number(child(parseJson(before).root, 'version')?.value) < version;
  return applyChanges(
    isTooOld ? applyChanges(before, 'json', [{ op: 'set', path: ['version'], value: version }]) : before,
    'json',
    plain.map((value, index) => ({ op: 'insert', path: ['cases', present.length + index], value })),
  );
}
