import type { Case, CaseList, Expectation, FoundCase, WrittenCase } from '../cases/case-file';
import { newCase } from '../cases/new-case';
import type { Places } from '../dry-run/samples';
import { SCRATCH_FILES } from '../dry-run/tool-samples';
import { canonicalJson } from '../../canonical-json';
import { handlerText, type Hook } from '../../configuration/hook';
import { groupBy } from '../../group-by';
import { below } from '../../paths';
import { maskedLike } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { isObject, own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { inputFor, isRepeatable, isStaged, type ProbedRow } from './result';
import { COMMITTED_TEXT, type Situation } from './row';
import { transcriptIn, variesTranscript } from './situations';

const LONGEST_INPUT = 10_000;

export interface Keeping {
  event: EventSpec;
  /** The starting call's payload, if there was one. */
  input?: JsonObject;
  /** The files of the hooks that took part. */
  files: string[];
  /** As it was opened, which is how `files` spell it. */
  project: string;
  places: Places;
  userSettings: string;
  /** Where the probe ran in a scratch project, what makes a case run in the same. */
  apart?: Pick<Case, 'scratchProject' | 'git'>;
  /** The payload of each hook that is no guard, by id. */
  samples: Map<string, JsonObject>;
  /** All hooks of the event. */
  hooks: Hook[];
}

/** A case cannot say the others. */
const SAYABLE: Situation[] = ['plain', 'subfolder', 'no-git', 'no-jq'];

/**
 * A case file is no place for a canary, for 1 MB of input, or for a folder outside the project. Nor for a common hazard
 * on which a hook failed, since that does not show what the hook is meant to do with it.
 */
export function canBeKept(row: ProbedRow, project: string): boolean {
  const { tool_input, condition, family, problem, hookError } = row;
  const situation = condition?.situation;
  // A case notices a hook that fails, and not one that is slow or goes unheard.
  if (situation) return (SAYABLE.includes(situation) || variesTranscript(situation)) && !!problem === hookError;
  if (family === 'catalogue' && (problem === 'failure' || hookError)) return false;
  const isElsewhere = !!condition?.cwd && below(project, condition.cwd) === undefined;
  return isRepeatable(row) && !isElsewhere && JSON.stringify(tool_input).length <= LONGEST_INPUT;
}

function whatShouldHappen({ family, intent, startAsks, permission, change }: ProbedRow): Expectation {
  const isApprovedHazard = family === 'catalogue' && permission === 'allow' && change !== 'lost';
  if (family === 'approval' || isApprovedHazard) return { permission: 'none' };
  if (startAsks) return { blocked: false, permission: intent === 'block' ? 'ask' : 'none' };
  return { blocked: intent === 'block' };
}

function whatHappened({ family, intent, blocked, permission, fires, hookError }: ProbedRow): Expectation {
  const isAboutPermission =
    family === 'approval' || permission === 'ask' || (intent === 'pass' && family !== 'look-alike');
  return {
    blocked,
    ...(isAboutPermission && !blocked && { permission: permission ?? 'none' }),
    ...(!fires && { fires }),
    ...(hookError && { hookError }),
  };
}

function situationCase({ hook, label, problem }: ProbedRow, situation: Situation, keeping: Keeping): Case {
  const { event, project, files, places, userSettings, apart, samples, hooks } = keeping;
  const payload = samples.get(hook?.id ?? '') ?? {};
  const command = handlerText(hooks.find(({ id }) => id === hook?.id)?.written ?? {});
  const neighbours = hooks.map(({ written }) => handlerText(written));
  const seed = { project, event: event.name, payload, files, command, neighbours };
  const made = newCase(event, seed, places, userSettings);
  const named = Object.entries(SCRATCH_FILES).filter(([path]) => JSON.stringify(made.input).includes(`>/${path}"`));
  const varies = variesTranscript(situation);
  const transcript = varies ? transcriptIn(situation) : undefined;
  const needed = transcript === undefined ? named : [...named, ['session.jsonl', transcript] as const];
  return {
    ...made,
    name: `${hook?.name} runs ${label}`,
    input: { ...made.input, ...(varies && { transcript_path: '<project>/session.jsonl' }) },
    ...apart,
    ...(situation === 'no-git' && { git: undefined }),
    ...(situation === 'subfolder' && { cwd: 'src' }),
    ...(situation === 'no-jq' && { without: ['jq'] }),
    ...(needed.length > 0 && { files: Object.fromEntries(needed) }),
    ...(problem && { knownGap: true }),
    expect: { hookError: false },
  };
}

function caseFor(row: ProbedRow, keeping: Keeping): Case {
  if (row.condition?.situation) return situationCase(row, row.condition.situation, keeping);
  const { event, input, project, files, places, userSettings, apart } = keeping;
  const { branch, committed } = row.condition ?? {};
  const expect = row.problem ? whatShouldHappen(row) : whatHappened(row);
  const seed = {
    project,
    event: event.name,
    payload: inputFor(maskedLike(input, input), row),
    files,
    should: expect,
  };
  const made = newCase(event, seed, places, userSettings);
  return {
    ...made,
    name: `${made.name} (${row.label})`,
    ...apart,
    ...(isStaged(row) && {
      scratchProject: apart?.scratchProject ?? true,
      git: { ...apart?.git, ...(branch && { branch }) },
    }),
    ...(committed && { files: { [committed]: COMMITTED_TEXT } }),
    ...(row.condition?.without && { without: [row.condition.without] }),
    ...(row.problem && { knownGap: true }),
    expect,
  };
}

/** A case as an entry of a list, with all that it must share with the list's other entries. */
function asEntry(one: Case): { list: CaseList; kind: string; entry: string } | undefined {
  const { tool_name, tool_input, ...others } = one.input ?? {};
  const [main = '', ...required] = own(TOOL_INPUTS, String(tool_name))?.required ?? [];
  const { [main]: entry, ...rest } = isObject(tool_input) ? tool_input : {};
  const { blocked, ...expect } = one.expect;
  if (typeof entry !== 'string' || !entry.trim() || blocked === undefined) return undefined;
  // A list would take a missing field from the tool's sample.
  if (required.some(field => !(field in rest))) return undefined;

  const asks = expect.permission === 'ask' && 'ask';
  if (asks) delete expect.permission;
  const filled = <T extends object>(value: T) => (Object.keys(value).length > 0 ? value : undefined);
  const list = {
    ...one,
    name: 'Probed',
    tool: tool_name === 'Bash' ? undefined : String(tool_name),
    input: filled({ ...others, ...(filled(rest) && { tool_input: rest }) }),
    expect: filled(expect),
  };
  return { list, kind: asks || (blocked ? 'block' : 'allow'), entry };
}

function compacted(cases: Case[]): WrittenCase[] {
  const entries = cases.flatMap(one => asEntry(one) ?? []);
  const lists = [...groupBy(entries, ({ list }) => JSON.stringify(list))].map(([list, alike]) => {
    const kinds = [...groupBy(alike, ({ kind }) => kind)].map(([kind, all]) => [kind, all.map(({ entry }) => entry)]);
    return { ...JSON.parse(list), ...Object.fromEntries(kinds) } as CaseList;
  });
  return [...lists, ...cases.filter(one => !asEntry(one))];
}

/** Cases of one call on two branches are two cases. A condition is told by its case's name. */
const callOf = ({ name, event, input, cwd, without, git, expect }: Case) =>
  canonicalJson([
    event,
    input?.tool_name,
    input?.tool_input,
    cwd,
    without,
    git,
    expect.blocked === undefined && !expect.permission && name,
  ]);

/** The cases for those rows that are not among `present`. A row with a problem becomes a known gap. */
export function casesFor(rows: ProbedRow[], keeping: Keeping, present: FoundCase[]) {
  const saved = new Set(present.flatMap(found => ('case' in found ? callOf(found.case) : [])));
  const fresh = maskedLike(rows, keeping.input)
    .filter(row => canBeKept(row, keeping.places.project))
    .map(row => caseFor(row, keeping))
    .filter(one => !saved.has(callOf(one)) && saved.add(callOf(one)));
  return { written: compacted(fresh), count: fresh.length, knownGaps: fresh.filter(one => one.knownGap).length };
}
