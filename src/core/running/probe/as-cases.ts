import type { Case, CaseList, Expectation, FoundCase, WrittenCase } from '../cases/case-file';
import { newCase } from '../cases/new-case';
import type { Places } from '../dry-run/samples';
import { groupBy } from '../../group-by';
import { below } from '../../paths';
import { maskedLike } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { isObject, type JsonObject } from '../../spec/shape';
import { inputFor, isRepeatable, type ProbedRow } from './result';

const LONGEST_INPUT = 10_000;

export interface Keeping {
  event: EventSpec;
  /** The starting call's payload, if there was one. */
  input?: JsonObject;
  /** The files of the hooks that took part. */
  files: string[];
  places: Places;
  userSettings: string;
}

/**
 * A case file is no place for a canary, for 1 MB of input, or for a folder outside the project. Nor for a common hazard
 * on which a hook failed, since that does not show what the hook is meant to do with it.
 */
export function canBeKept(row: ProbedRow, project: string): boolean {
  const { tool_input, condition, family, problem, hookError } = row;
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

function caseFor(row: ProbedRow, { event, input, files, places, userSettings }: Keeping): Case {
  const expect = row.problem ? whatShouldHappen(row) : whatHappened(row);
  const seed = {
    project: places.project,
    event: event.name,
    payload: inputFor(maskedLike(input, input), row),
    files,
    should: expect,
  };
  const made = newCase(event, seed, places, userSettings);
  return {
    ...made,
    name: `${made.name} (${row.label})`,
    ...(row.condition?.without && { without: [row.condition.without] }),
    ...(row.problem && { knownGap: true }),
    expect,
  };
}

/** The command of a case that says no more than an entry of a list would. */
function entryOf({ input = {}, expect, without }: Case): string | undefined {
  const call = isObject(input.tool_input) ? input.tool_input : {};
  const isPlain = Object.keys(call).length === 1 && Object.keys(expect).join() === 'blocked' && !without;
  return isPlain && input.tool_name === 'Bash' && typeof call.command === 'string' ? call.command : undefined;
}

function listFor({ event, input = {}, sources, cwd, knownGap }: Case): CaseList {
  const others = Object.entries(input).filter(([field]) => field !== 'tool_name' && field !== 'tool_input');
  return {
    name: 'Probed',
    event,
    input: others.length > 0 ? Object.fromEntries(others) : undefined,
    sources,
    cwd,
    knownGap,
  };
}

function compacted(cases: Case[]): WrittenCase[] {
  const listable = cases.filter(one => entryOf(one) !== undefined);
  const lists = [...groupBy(listable, one => JSON.stringify(listFor(one)))].map(([list, alike]) => {
    const entries = (blocked: boolean) => alike.flatMap(one => (one.expect.blocked === blocked && entryOf(one)) || []);
    const filled = Object.entries({ block: entries(true), allow: entries(false) }).filter(([, all]) => all.length > 0);
    return { ...(JSON.parse(list) as CaseList), ...Object.fromEntries(filled) };
  });
  return [...lists, ...cases.filter(one => !listable.includes(one))];
}

const callOf = ({ event, input, cwd, without }: Case) =>
  JSON.stringify([event, input?.tool_name, input?.tool_input, cwd, without]);

/** The cases for those rows that are not among `present`. A row with a problem becomes a known gap. */
export function casesFor(rows: ProbedRow[], keeping: Keeping, present: FoundCase[]) {
  const saved = new Set(present.flatMap(found => ('case' in found ? callOf(found.case) : [])));
  const fresh = maskedLike(rows, keeping.input)
    .filter(row => canBeKept(row, keeping.places.project))
    .map(row => caseFor(row, keeping))
    .filter(one => !saved.has(callOf(one)) && saved.add(callOf(one)));
  return { written: compacted(fresh), count: fresh.length, knownGaps: fresh.filter(one => one.knownGap).length };
}
