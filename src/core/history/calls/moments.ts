import type { Expectation } from '../../running/cases/expectation';
import type { Step } from '../../running/cases/step';
import { isObject, valueAt, type JsonObject } from '../../spec/shape';
import type { Call } from '../call';
import { contentText, notesIn, type Told } from '../outcomes/notes';
import { causesIn, resultsIn, type Cause } from './read-line';

/** A step as a transcript tells of it: whole, not masked, and with this machine's paths. */
export interface Moment {
  step: Step & { expect: Expectation };
  time: string;
  session?: string;
  cwd: string;
  branch?: string;
  /** The commands of the hooks that sent Claude back from a stop. */
  blockedBy: string[];
}

const textOr = (value: unknown) => (typeof value === 'string' ? value : undefined);

const momentAt = (line: JsonObject, step: Step): Moment => ({
  step: { ...step, expect: { blocked: false, ...step.expect } },
  time: String(line.timestamp),
  session: textOr(line.sessionId),
  cwd: String(line.cwd),
  branch: textOr(line.gitBranch),
  blockedBy: [],
});

function stepOf({ fields: { prompt, tool_name, tool_input }, blockedOn }: Cause): Step {
  if (isObject(tool_input)) return { tool: String(tool_name), input: tool_input };
  return { prompt: String(prompt), expect: { blocked: blockedOn === 'UserPromptSubmit' } };
}

/** Adds what a hook said to what the step expects. */
function hear({ step, blockedBy }: Moment, { event, result, message, command, background }: Told): void {
  if (background || (result !== 'blocked' && result !== 'feedback')) return;
  if (event === 'Stop' || event === 'PreToolUse') step.expect.blocked = true;
  if (event === 'Stop' && command) blockedBy.push(command);
  if (message && event !== 'PermissionRequest') step.expect.claudeSees = [...(step.expect.claudeSees ?? []), message];
}

/** A call that the person or a rule refused, or that has no result yet, met PreToolUse and nothing else. */
function withoutRunning(moment: Moment): Moment {
  const { tool, input, expect } = moment.step;
  return { ...moment, step: { event: 'PreToolUse', input: { tool_name: tool, tool_input: input }, expect } };
}

/**
 * The chosen calls of one transcript, with the stops among them and right after them. `lines` start at the first
 * call's, and are read no further than needed. Undefined when they lack a call.
 */
export function momentsOf(calls: Call[], lines: Iterable<JsonObject>): Moment[] | undefined {
  const moments: Moment[] = [];
  const toFind = new Set(calls);
  const byToolUse = new Map<string, Moment>();
  const notRun = new Set<Moment>();
  const awaited = new Set<string>();
  let [isChosenTurn, isPastLast, lastWords] = [false, false, ''];
  let stop: Moment | undefined;

  function readCause(line: JsonObject, cause: Cause) {
    const isSame = ({ time, toolUseId }: Call) =>
      Date.parse(time) === Date.parse(String(line.timestamp)) && toolUseId === cause.fields.tool_use_id;
    const call = [...toFind].find(isSame);
    [stop, lastWords] = [undefined, ''];
    isPastLast = toFind.size === 0;
    if (call || line.type === 'user') isChosenTurn = !!call;
    if (!call) return;
    toFind.delete(call);
    if (call.ending?.kind === 'invalid') return;
    const moment = momentAt(line, stepOf(cause));
    moments.push(moment);
    if (!call.toolUseId) return;
    byToolUse.set(call.toolUseId, moment);
    notRun.add(moment);
    if (call.ending) awaited.add(call.toolUseId);
  }

  function readResults(line: JsonObject) {
    for (const { toolUseId, ending, text } of resultsIn(line)) {
      const moment = byToolUse.get(toolUseId);
      awaited.delete(toolUseId);
      if (!moment || ending.kind === 'denied') continue;
      notRun.delete(moment);
      Object.assign(moment.step, ending.kind === 'succeeded' ? { result: line.toolUseResult } : { fails: text() });
    }
  }

  function readStop(line: JsonObject) {
    const words = line.type === 'assistant' ? contentText(valueAt(line, 'message.content')) : '';
    // After a block, Claude's next words lead to another stop.
    if (words && stop?.step.expect.blocked) stop = undefined;
    lastWords = words || lastWords;
    const endsTurn = !!words && valueAt(line, 'message.stop_reason') === 'end_turn';
    const isOfStopHook = notesIn(line).some(({ told }) => told.event === 'Stop' && !told.background);
    if (!isChosenTurn || isPastLast || line.agentId || !(endsTurn || isOfStopHook)) return;
    if (!stop) moments.push((stop = momentAt(line, {})));
    stop.step.stop = lastWords;
  }

  for (const line of lines) {
    for (const cause of causesIn(line)) readCause(line, cause);
    if (isPastLast && awaited.size === 0 && causesIn(line).length > 0) break;
    readResults(line);
    readStop(line);
    for (const told of notesIn(line).flatMap(note => (note.kind === 'summary' ? note.blocks : note.told))) {
      const moment = told.event === 'Stop' ? stop : byToolUse.get(told.toolUseId ?? '');
      if (moment) hear(moment, told);
    }
  }
  if (toFind.size > 0) return undefined;
  return moments.map(moment => (notRun.has(moment) && !moment.step.expect.blocked ? withoutRunning(moment) : moment));
}
