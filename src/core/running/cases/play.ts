// Which events a step fires, as in Claude Code. The `Stage` runs the hooks and holds the files.
import { eventNamed, MOST_STOP_BLOCKS } from '../../spec/events';
import { isObject, valueAt, type JsonObject } from '../../spec/shape';
import { ABSOLUTE_PATH_TOOLS } from '../../spec/tools';
import type { Report } from '../dry-run/report';
import { isContext, transcriptOf, type Happening } from '../transcript';
import { editRefusal, NO_SUCH_FILE, responseTo, type ScratchFile } from './file-tools';
import { eventOfStep, type PlayedStep, type Step } from './step';

export interface Stage {
  /** Runs the event's hooks, once the session's transcript tells what has happened. `input` is laid over the sample. */
  fire(event: string, input: JsonObject, happened: readonly Happening[], opens?: boolean): Promise<Report>;
  /** A path as hooks get it. */
  absolute(path: string): string;
  /** Undefined for a path outside the scratch folder. */
  file(path: string): ScratchFile | undefined;
  /** Where the step takes place. */
  cwd: string;
  branch?: string;
}

type Aside = Pick<PlayedStep, 'refused' | 'skipped'>;

/** Stands in the transcript for the prompt of a turn that the steps begin without one. */
const UNSTATED_PROMPT = 'Go on.';

/** One session, which takes its steps in turn. */
export class Conversation {
  private readonly happened: Happening[] = [];
  private isOpen = false;
  /** `halted`: a hook has ended the turn, so Claude does nothing until the next prompt. */
  private turn: 'none' | 'running' | 'halted' = 'none';
  private promptId = crypto.randomUUID();
  /** How many times in a row hooks have sent Claude, or a subagent, back to work, by event. */
  private readonly sentBack = new Map<string, number>();

  async play(step: Step, stage: Stage): Promise<Aside> {
    const { prompt, tool, stop, event, input = {} } = step;
    if (!this.isOpen && event !== 'SessionStart') await this.fire(stage, 'SessionStart', { source: 'startup' }, true);
    this.isOpen = true;

    if (tool !== undefined || stop !== undefined) {
      if (this.turn === 'halted') return { skipped: true };
      if (this.turn === 'none') this.beginTurn(stage, UNSTATED_PROMPT);
    }
    if (tool !== undefined) return this.call(stage, tool, step);

    const name = eventOfStep(step);
    if (name === 'UserPromptSubmit') await this.submit(stage, prompt === undefined ? input : { prompt });
    else if (eventNamed(name)?.loops)
      await this.stop(stage, name, stop === undefined ? input : { last_assistant_message: stop });
    else {
      const isCompacted = name === 'PostCompact' || (name === 'SessionStart' && input.source === 'compact');
      if (isCompacted && this.happened.findLast(one => !isContext(one))?.kind !== 'compaction')
        this.note(stage, { kind: 'compaction', summary: 'The work so far.' });
      await this.fire(stage, name, input);
    }
    return {};
  }

  private note({ cwd, branch }: Stage, happening: Happening): void {
    this.happened.push({ ...happening, cwd, branch });
  }

  private ask(stage: Stage, event: string, input: JsonObject, opens?: boolean): Promise<Report> {
    const ids = eventNamed(event)?.context === 'session' ? {} : { prompt_id: this.promptId };
    return stage.fire(event, { ...ids, ...input }, this.happened, opens);
  }

  /** Adds what the hooks tell Claude to the transcript. */
  private hear(stage: Stage, { event, messages, handlers, payload, blocked }: Report): void {
    const isFeedback = blocked || handlers.some(({ result }) => result === 'feedback');
    const { tool_name: tool, tool_use_id: id } = payload as Record<string, string | undefined>;
    for (const { text } of messages) {
      const printer = handlers.find(({ stdout }) => stdout?.trim() === text.trim());
      if (printer && !isFeedback) this.note(stage, { kind: 'output', event, text, command: printer.command });
      else this.note(stage, { kind: isFeedback ? 'feedback' : 'context', event, text, tool, id });
    }
  }

  private async fire(stage: Stage, event: string, input: JsonObject, opens?: boolean): Promise<Report> {
    const report = await this.ask(stage, event, input, opens);
    // The reason for a refusal is the call's result.
    if (!(report.blocked && 'tool_name' in input)) this.hear(stage, report);
    if (report.halted && this.turn === 'running') this.turn = 'halted';
    return report;
  }

  private beginTurn(stage: Stage, text: string, promptId = crypto.randomUUID()): void {
    this.turn = 'running';
    this.promptId = promptId;
    this.sentBack.clear();
    this.note(stage, { kind: 'prompt', text, promptId });
  }

  private async submit(stage: Stage, input: JsonObject): Promise<void> {
    if (this.turn === 'running') this.note(stage, { kind: 'interruption' });
    const promptId = crypto.randomUUID();
    const report = await this.ask(stage, 'UserPromptSubmit', { prompt_id: promptId, ...input });
    const text = String(report.payload.prompt);
    if (report.halted) {
      this.turn = 'halted';
      return this.note(stage, { kind: 'blockedPrompt', text, reason: report.toUser.join('\n') });
    }
    this.beginTurn(stage, text, promptId);
    this.hear(stage, report);
  }

  private async stop(stage: Stage, event: string, input: JsonObject): Promise<void> {
    const [times, said, isMain] = [this.sentBack.get(event) ?? 0, input.last_assistant_message, event === 'Stop'];
    if (isMain && typeof said === 'string') this.note(stage, { kind: 'message', text: said });
    const report = await this.ask(stage, event, { stop_hook_active: times > 0, ...input });
    const { blocked, halted, handlers, messages } = report;
    const goesOn = (blocked || handlers.some(({ wakes }) => wakes)) && times < MOST_STOP_BLOCKS.count;
    this.sentBack.set(event, goesOn ? times + 1 : 0);
    if (!isMain) return;

    this.hear(stage, report);
    const commands = handlers.filter(({ ran }) => ran).map(({ command }) => command);
    const errors = blocked ? messages.map(({ text }) => text) : [];
    if (commands.length > 0) this.note(stage, { kind: 'stopHooks', commands, errors, halted });
    if (!goesOn) this.turn = 'none';
  }

  private async call(stage: Stage, tool: string, step: Step): Promise<Aside> {
    const id = `toolu_${crypto.randomUUID().replaceAll('-', '').slice(0, 24)}`;
    const input = inputAsSent(stage, tool, step.input ?? {});
    this.note(stage, { kind: 'call', id, tool, input });

    // A step that says how the call ends has got past this check.
    const file = tool === 'Edit' && !statesEnding(step) ? fileOf(stage, tool, input) : undefined;
    const refused = file && editRefusal(input, file.text);
    const call = { tool_name: tool, tool_input: input, tool_use_id: id };
    const ending: Happening = refused
      ? { kind: 'failure', id, error: `<tool_use_error>${refused}</tool_use_error>` }
      : await this.attempt(stage, call, step);
    // The result is written only after its hooks have run, but before what they said.
    const afterCall = this.happened.splice(this.happened.findLastIndex(one => !isAfterCall(one)) + 1);
    this.note(stage, ending);
    this.happened.push(...afterCall);
    if (this.turn === 'running')
      await this.fire(stage, 'PostToolBatch', { tool_calls: [{ ...call, tool_response: asClaudeReads(ending) }] });
    return { refused };
  }

  /** Gives how the call ends. A "continue": false ends the turn only after the call. `call` takes a rewritten input. */
  private async attempt(stage: Stage, call: Call, step: Step): Promise<Happening> {
    const { tool_name: tool, tool_use_id: id } = call;
    let answer = await this.fire(stage, 'PreToolUse', { ...call });
    call.tool_input = answer.updatedInput ?? call.tool_input;
    // Where no hook answers the question, the person says yes.
    if (answer.permission === 'ask') {
      answer = await this.fire(stage, 'PermissionRequest', {
        tool_name: tool,
        tool_input: call.tool_input,
        permission_suggestions: undefined,
      });
      call.tool_input = answer.updatedInput ?? call.tool_input;
    }
    if (answer.blocked) return { kind: 'refusal', id, tool, reason: answer.messages[0]?.text ?? '' };

    const ending = endingOfTool(tool, call.tool_input, fileOf(stage, tool, call.tool_input), step);
    if ('error' in ending) {
      await this.fire(stage, 'PostToolUseFailure', { ...call, ...ending });
      return { kind: 'failure', id, ...ending };
    }
    const { response } = ending;
    const { outputs } = await this.fire(stage, 'PostToolUse', { ...call, tool_response: response });
    return { kind: 'result', id, tool, response: outputs.updatedToolOutput ?? response };
  }
}

interface Call {
  tool_name: string;
  tool_input: JsonObject;
  tool_use_id: string;
}

const isAfterCall = (one: Happening) => 'event' in one && one.event.startsWith('PostToolUse');

const statesEnding = ({ result, fails }: Step) => result !== undefined || fails !== undefined;

/** Stands in for a tool whose call the hooks have let through. */
export function endingOfTool(
  tool: string,
  input: JsonObject,
  file: ScratchFile | undefined,
  step: Step,
): { error: string } | { response: unknown } {
  const isMissing = tool === 'Read' && file && file.text === undefined && !statesEnding(step);
  const error = isMissing ? NO_SUCH_FILE : step.fails;
  return error === undefined ? { response: withResult(responseTo(tool, input, file), step.result) } : { error };
}

export const pathOf = (tool: string, { file_path }: JsonObject) =>
  ABSOLUTE_PATH_TOOLS.includes(tool) && typeof file_path === 'string' ? file_path : undefined;

function fileOf(stage: Stage, tool: string, input: JsonObject): ScratchFile | undefined {
  const path = pathOf(tool, input);
  return path === undefined ? undefined : stage.file(stage.absolute(path));
}

function inputAsSent(stage: Stage, tool: string, input: JsonObject): JsonObject {
  const path = pathOf(tool, input);
  if (path === undefined) return input;
  return { ...input, file_path: stage.absolute(path), ...(tool === 'Edit' && { replace_all: !!input.replace_all }) };
}

/** A step's result, laid over the usual one. For a command, a text is its output. */
function withResult(usual: unknown, result: unknown): unknown {
  if (!isObject(usual) || result === undefined) return result ?? usual;
  if (!('stdout' in usual)) return isObject(result) ? { ...usual, ...result } : result;
  return { ...usual, stdout: '', ...(isObject(result) ? result : { stdout: result }) };
}

const asClaudeReads = (ending: Happening) =>
  valueAt(JSON.parse(transcriptOf({ sessionId: '', cwd: '' }, [ending])), 'message.content.0.content');
