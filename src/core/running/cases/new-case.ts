import { basename } from 'pathe';
import { handlerText, hookName, type Hook } from '../../configuration/hook';
import { below, samePath } from '../../paths';
import { MASK, masked } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { valueAt, type JsonObject } from '../../spec/shape';
import { all, mainValue, shorten } from '../../wording';
import { countedIn, failuresIn, isFailure, wentAmiss } from '../dry-run/decision';
import { jsonObjectIn } from '../dry-run/read-output';
import type { HandlerReport, Report } from '../dry-run/report';
import { payloadFor, type Places } from '../dry-run/samples';
import { PRETEND } from '../dry-run/verify-stop';
import { DEFAULT_SOURCE, type Case, type Expectation } from './case-file';
import { checkedOutText, type GitState, type StepsCase } from './case-shape';
import { withPlaceholders } from './placeholders';

/** An input, with a dry run's report or a real outcome. */
export interface CaseSeed {
  project: string;
  event: string;
  payload: JsonObject;
  /** The files of the hooks that took part. */
  files: string[];
  report?: Report;
  answer?: string;
  outcome?: ExplainedOutcome;
  /** The command, URL or prompt of the outcome's hook, where that is known. */
  command?: string;
  /** The same of every hook on the event. */
  neighbours?: string[];
  /** What the person says should happen, which outranks what did. */
  should?: Expectation;
  /** At the time, where a transcript has it. */
  branch?: string;
  /** What the hooks had kept in the project before a dry run, as path and text. */
  state?: Record<string, string>;
}

/** What the hooks of a new case rest on, beside their input. */
export interface Surroundings {
  /** Stop gates, whose proofs can be pretended. */
  gates: Hook[];
  /** A hook asks git, writes files, or reads what another writes. */
  needsScratch: boolean;
  /** Those that a scratch project would lack. */
  scripts: string[];
  git?: GitState;
}

/** These differ from run to run, and no verdict should rest on them. */
const INCIDENTAL = ['session_id', 'transcript_path', 'prompt_id', 'tool_use_id', 'agent_id', 'cwd'];
const LONGEST_EXPECTED = 120;

/** The start of a text, up to where a later run might differ. */
export function gist(text: string, places: Places): string[] {
  const [line = ''] = withPlaceholders(text.trim(), places).split('\n');
  const start = (line.split(MASK)[0] ?? '').slice(0, LONGEST_EXPECTED).replace(/<\w*$/, '').trim();
  return start ? [start] : [];
}

/** Whether what happened may be a fault of the hook, so that only the person knows what a case should expect. */
export function isInDoubt(event: EventSpec, { report, outcome }: CaseSeed): boolean {
  if (!event.guard) return false;
  if (!report) return !outcome || isFailure(outcome) || (outcome.result === 'ok' && !!outcome.notes?.length);
  const { decision, doubt } = report;
  if (doubt || decision === 'notRun' || failuresIn(report).length > 0) return true;
  return (decision === 'passed' || decision === 'approved') && countedIn(report).some(wentAmiss);
}

/** The text for "only" that picks out the seed's one hook, and whether the case then runs no other. */
function isolation({ report, command, neighbours = [] }: CaseSeed): { only?: string; alone: boolean } {
  const texts = [...new Set(neighbours)];
  const own = report ? report.others > 0 && report.handlers[0]?.command : texts.length > 1 && command;
  if (!own) return { alone: texts.length <= 1 };
  const [unmasked = ''] = own.split(MASK);
  const shortestFirst = [hookName({ written: { command: own } }), unmasked].filter(part => unmasked.includes(part));
  const telling = shortestFirst.find(part => texts.filter(text => text.includes(part)).length <= 1);
  return { only: (telling ?? unmasked) || undefined, alone: telling !== undefined };
}

function expectationOf(event: EventSpec, seed: CaseSeed, alone: boolean, places: Places): Expectation {
  const { report, outcome, should } = seed;
  const seen = report ? expectedOfReport(event, report) : outcome && expectedOfOutcome(event, outcome, alone);
  const allows = should && !should.blocked && !should.permission;
  // An action that no hook fires on is allowed already.
  if (should) return { ...should, hookError: false, fires: allows ? seen?.fires : undefined };
  // A row does not say whether a model's reason reached Claude, or only ended the turn.
  const claudeSees = outcome && seed.answer ? [] : seen?.claudeSees?.flatMap(text => gist(text, places));
  return { ...seen, claudeSees: claudeSees?.length ? claudeSees : undefined };
}

function verbFor({ guard }: EventSpec, { blocked, permission, halted }: Expectation): string {
  if (!guard) return 'runs on';
  if (blocked) return 'blocks';
  if (halted) return 'ends the turn on';
  if (permission === 'none') return 'gives no answer to';
  return permission === 'ask' ? 'asks about' : 'allows';
}

/** Undefined where the default suffices. */
export function sourcesOf(files: string[], project: string, userSettings: string): string[] | undefined {
  const named = files.flatMap(file => (samePath(file, userSettings) ? 'user' : (below(project, file) ?? [])));
  const sources = [...new Set([DEFAULT_SOURCE, ...named])];
  return sources.length > 1 ? sources : undefined;
}

/** A case that holds nothing of this machine and no secret. */
export function newCase(event: EventSpec, real: CaseSeed, places: Places, userSettings: string): Case {
  const seed = { ...masked(real), files: real.files, neighbours: real.neighbours };
  const { payload, answer } = seed;
  const sample = payloadFor(
    event,
    payload.tool_input ? { tool_name: payload.tool_name, tool_input: payload.tool_input } : {},
    places,
  );
  const isTelling = (name: string) =>
    event.payload[name]?.quick ||
    name === 'tool_input' ||
    JSON.stringify(payload[name]) !== JSON.stringify(sample[name]);
  const input = Object.fromEntries(
    Object.entries(payload).filter(([name]) => !INCIDENTAL.includes(name) && isTelling(name)),
  );

  const cwd = typeof payload.cwd === 'string' ? below(places.project, payload.cwd) : undefined;
  const { only, alone } = isolation(seed);
  const expect = expectationOf(event, seed, alone, places);

  const subject =
    mainValue(String(payload.tool_name), payload.tool_input) ||
    Object.values(input).find(value => typeof value === 'string');
  const made: Case = {
    name: `${verbFor(event, expect)} ${typeof subject === 'string' && !event.loops ? shorten(withPlaceholders(subject, places).replace(/<\w+>\//g, ''), 50) : event.name}`,
    event: event.name,
    input,
    only,
    sources: sourcesOf(seed.files, real.project, userSettings),
    cwd: cwd || undefined,
    answer: answer && (jsonObjectIn(answer) ?? answer),
    expect,
  };
  return JSON.parse(JSON.stringify(withPlaceholders(made, places))) as Case;
}

export const pretending = (fail: boolean): Record<string, string> => ({ [PRETEND]: fail ? 'failed' : 'passed' });

/** A gate names its claim and then each proof that fails, which differs once they are pretended. */
export const withoutProofs = (reason: string): string => reason.split('. ')[0] ?? '';

/** The file that a call is about, as the hook would find it. */
function fileOfCall({ event, input }: Case): Case['files'] {
  const field = (name: string) => [valueAt(input, `tool_input.${name}`)].find(text => typeof text === 'string');
  const path = /^<(?:project|scratch)>\/(?!\.claude\/|\.git\/)(.+)/.exec(field('file_path') ?? '')?.[1];
  const text = event === 'PostToolUse' ? (field('content') ?? field('new_string')) : field('old_string');
  return path && text !== undefined && !path.split('/').includes('..') ? { [path]: text } : undefined;
}

/** A case has a session and folders of its own. */
export function filesOfState({ state = {}, payload: { session_id } }: CaseSeed, places: Places): Case['files'] {
  const forAnySession = (text: string) =>
    session_id && typeof session_id === 'string' ? text.replaceAll(session_id, '<session-id>') : text;
  const files = Object.entries(state).map(([path, text]): [string, string] => [
    forAnySession(path),
    forAnySession(text),
  ]);
  return files.length > 0 ? withPlaceholders(masked(Object.fromEntries(files)), places) : undefined;
}

/** Makes a case independent of the branch, the project's files and whether its tests pass today. */
export function lastingCase({ expect, ...made }: Case, seed: CaseSeed, around: Surroundings): Case {
  const { gates, needsScratch, scripts, git } = around;
  const { report, outcome, command, should } = seed;
  const gateRuns = report
    ? report.handlers.filter(({ id }) => gates.some(gate => gate.id === id))
    : gates.flatMap(({ written }) => (outcome && handlerText(written) === command ? outcome : []));
  // A gate answers only when a proof fails.
  const fail = should ? !!should.blocked : gateRuns.some(({ result, stdout }) => result === 'blocked' || stdout);
  const scratchProject = scripts.length > 0 ? scripts : !git || undefined;
  const lasting: Case = {
    ...made,
    ...(needsScratch && { git, scratchProject, files: fileOfCall({ ...made, expect }) }),
    ...(gates.length > 0 && { env: pretending(fail) }),
    expect: fail && gates.length > 0 ? { ...expect, claudeSees: expect.claudeSees?.map(withoutProofs) } : expect,
  };
  return JSON.parse(JSON.stringify(lasting)) as Case;
}

/** What a case needs to know of how one hook ended. */
interface ExplainedOutcome extends Pick<HandlerReport, 'result' | 'stdout'> {
  message: string;
  background?: boolean;
  notes?: string[];
}

/** A refused tool call has one message: that of whichever guard finished last. */
const keepsOneMessage = (event: EventSpec) => !!event.guard && isToolEvent(event);

/** What a dry run showed, with texts at their full length. */
function expectedOfReport(event: EventSpec, report: Report): Expectation {
  const counted = countedIn(report);
  const isRace = keepsOneMessage(event) && counted.filter(({ result }) => result === 'blocked').length > 1;
  const messages = isRace || counted.some(isFailure) ? [] : report.messages;
  return {
    blocked: report.blocked,
    claudeSees: messages.map(({ text }) => text),
    ...(report.permission && !report.blocked && { permission: report.permission }),
    ...(report.halted && !report.blocked && { halted: true }),
    hookError: false,
    ...(counted.length === 0 && { fires: false }),
  };
}

/** What one hook's outcome showed. `alone` says that the case runs no other hook. */
function expectedOfOutcome(event: EventSpec, outcome: ExplainedOutcome, alone: boolean): Expectation {
  const { result, message, stdout, background, notes = [] } = outcome;
  const answer = background ? undefined : jsonObjectIn(stdout);
  const permission = valueAt(answer, 'hookSpecificOutput.permissionDecision');
  const halted = answer?.continue === false;
  const sendsBack = !!event.loops && result === 'feedback' && !background;
  const blocked = result === 'blocked' || sendsBack || permission === 'defer';

  const objects = (result === 'blocked' || result === 'feedback') && !halted && !event.guard?.endsTurn;
  const isReason = message !== stdout.trim() && !notes.includes(message);
  const reachesClaude = event.exit2 === 'claude' || event.exit2 === 'ignored';
  const isCertain = alone || !keepsOneMessage(event);
  return {
    blocked,
    claudeSees: objects && isReason && reachesClaude && isCertain ? [message] : [],
    ...(permission === 'ask' && !blocked && { permission }),
    ...(halted && !blocked && { halted }),
    hookError: false,
  };
}

/** A hook that blocks Stop often goes by what it has noted elsewhere, such as in the temporary folder. */
const mayRestOnEarlierEvents = (made: Case | StepsCase) =>
  'event' in made && made.event === 'Stop' && made.expect.blocked && (made.git ?? made.scratchProject) && !made.files;

/** What the person should know of a case that is being saved. */
export function notesOn(
  made: Case | StepsCase,
  { report, outcome, files, project, state }: Pick<CaseSeed, 'report' | 'outcome' | 'files' | 'project' | 'state'>,
  userSettings: string,
): string[] {
  const runs = report?.handlers ?? (outcome ? [outcome] : []);
  const left = Object.keys(made.files ?? {}).filter(path => state && path.startsWith('.claude/'));
  const outside = files.find(file => file !== userSettings && below(project, file) === undefined);
  return [
    JSON.stringify(made).includes(MASK) && 'Secrets are masked. A hook that looks for them may answer differently.',
    runs.some(isFailure) && 'A hook failed here, so the case fails until that is fixed.',
    (made.git ?? made.scratchProject ?? 'steps' in made) &&
      `It runs in a scratch project${made.git ? ` on ${checkedOutText(made.git)}` : ''}. Name other files that the hooks need in "scratchProject".`,
    left.length > 0 && `It starts from what the hooks had left in ${all(left)}.`,
    mayRestOnEarlierEvents(made) &&
      'It starts a new session. If an earlier event led to this block, the case fails, and needs "steps" instead.',
    made.env?.[PRETEND] && `The gate's proofs are not run, and count as ${made.env[PRETEND]}.`,
    made.sources?.some(source => source === 'user' || source.endsWith('.local.json')) &&
      'It needs your own settings, which CI does not have.',
    outside && `The case does not run the hooks of ${basename(outside)}, which is outside the project.`,
  ].filter(note => typeof note === 'string');
}
