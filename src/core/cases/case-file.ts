import { locator } from '../config/lines';
import { misfits } from '../config/misfit';
import { parseJson } from '../config/parse-json';
import { child, headOf, liveEntries, nearestNode, type Node } from '../config/tree';
import { EVENT_NAMES } from '../spec/events';
import {
  flag,
  list,
  object,
  oneOf,
  record,
  text,
  texts,
  type Fields,
  type JsonObject,
  type Shape,
} from '../spec/shape';
import { nearestName, quote } from '../wording';

/** In the project. Every .json file in it holds cases. */
export const CASES_FOLDER = '.claude/hookwright/cases';
export const CASES_VERSION = 1;
export const DEFAULT_SOURCE = '.claude/settings.json';

export interface Expectation {
  blocked?: boolean;
  claudeSees?: string[];
  permission?: string;
  halted?: boolean;
  hookError?: boolean;
  fires?: boolean;
}

export interface Case {
  name: string;
  event: string;
  input?: JsonObject;
  only?: string;
  sources?: string[];
  cwd?: string;
  env?: Record<string, string>;
  files?: Record<string, string>;
  answer?: unknown;
  expect: Expectation;
}

const EXPECTATION: Fields = {
  blocked: flag('Whether the action that the event guards is prevented.'),
  claudeSees: texts('Texts that must all reach Claude. An empty list means that nothing does.'),
  permission: oneOf(['allow', 'deny', 'ask', 'defer', 'none'], 'The permission that the hooks give.'),
  halted: flag("Whether Claude's turn ends."),
  hookError: flag('Whether a hook crashes or times out. By default, none may.'),
  fires: flag('Whether any hook runs. By default, one must.'),
};
const textMap = (description: string): Shape => ({ ...object(description), additionalProperties: text() });

export const CASE_SHAPE: Shape = record(
  {
    name: text('What the case shows.'),
    event: oneOf([...EVENT_NAMES], 'The event to run.'),
    input: object(
      "Fields that replace those of the event's sample. <project>, <scratch> and <home> stand for those folders.",
    ),
    only: text('Runs only the hooks whose command, URL or prompt holds this text.'),
    sources: texts(
      `The files whose hooks run, from the project, or "user" for the user's settings. By default, ${DEFAULT_SOURCE} alone.`,
    ),
    cwd: text('The subfolder of the project that Claude is in.'),
    env: textMap('Environment variables for the hooks.'),
    files: textMap('Files to create in <scratch>, by path.'),
    answer: { description: 'What a prompt, agent or MCP hook answers, such as {"ok": false, "reason": "…"}.' },
    expect: { ...record(EXPECTATION), description: 'The verdict that makes the case pass.' },
  },
  ['name', 'event', 'expect'],
);

/** A case, or what stands where one should and why it cannot run. */
export type FoundCase = { name: string; line: number } & ({ case: Case } | { fault: string });

/** A misspelled expectation would pass unnoticed, so no key may be unknown. */
function unknownKey(node: Node | undefined, fields: Fields): string | undefined {
  const known = Object.keys(fields);
  const { key } = liveEntries(node).find(entry => !known.includes(entry.key)) ?? {};
  const meant = key && nearestName(key, known);
  return key === undefined
    ? undefined
    : `${quote(key)} is not a field here${meant ? `: did you mean "${meant}"?` : '.'}`;
}

function faultOf(node: Node): string | undefined {
  if (!node.entries) return 'A case must be an object.';
  const { properties = {}, required } = CASE_SHAPE;
  const fault =
    unknownKey(node, properties) ??
    misfits(node.value, properties, required)[0]?.message ??
    unknownKey(child(node, 'expect'), EXPECTATION);
  if (fault) return fault;
  const { files = {}, cwd = '' } = node.value as Case;
  const outside = [...Object.keys(files), cwd].find(path => /^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(path));
  return outside && `${quote(outside)} must be a relative path that stays inside its folder.`;
}

export function readCases(fileName: string, source: string): FoundCase[] {
  const { root, problems } = parseJson(source);
  const locate = locator(source);
  const broken = (offset: number, fault: string) => [
    { name: fileName, line: locate(offset).line, fault: `Line ${locate(offset).line}: ${fault}` },
  ];
  if (problems[0]) return broken(problems[0].span.start, problems[0].message);
  if (!root?.entries) return broken(0, 'The file must hold an object with "version" and "cases".');
  if (Number(child(root, 'version')?.value) > CASES_VERSION) return broken(0, 'This version needs a newer Hookwright.');
  const [misfit] = misfits(root.value, { version: { type: 'integer', minimum: 1 }, cases: list() }, [
    'version',
    'cases',
  ]);
  if (misfit) return broken(headOf(nearestNode(root, misfit.path)).start, misfit.message);

  return (child(root, 'cases')?.items ?? []).map((node, index) => {
    const name = child(node, 'name')?.value;
    const found = { name: typeof name === 'string' ? name : `Case ${index + 1}`, line: locate(node.start).line };
    const fault = faultOf(node);
    return fault ? { ...found, fault } : { ...found, case: node.value as Case };
  });
}

export const caseFileText = (cases: Case[]): string =>
  `${JSON.stringify({ version: CASES_VERSION, cases }, null, 2)}\n`;
