import { digest } from '../../configuration/identity';
import { mainInput, safeText } from '../outcomes/outcome';
import { isObject, type JsonObject } from '../../spec/shape';
import { patternTargetOf } from '../../spec/tools';
import { MOST_CALLS, type Call, type ToolEnding } from '../call';
import { causesIn, resultsIn, skillIn, type Cause } from './read-line';
import { SessionStarts } from './session-starts';

const text = (value: unknown) => (typeof value === 'string' ? value : undefined);
const newestFirst = (a: Call, b: Call) =>
  a.time === b.time ? b.origin.offset - a.origin.offset : a.time < b.time ? 1 : -1;

const LEARNT_LATER = ['ending', 'partial', 'startedIn', 'logged'] as const;

/** What is known of one transcript, beside its calls. */
interface Page {
  endings: Map<string, { ending: ToolEnding; time?: string }>;
  /** Where each skill was first invoked. */
  skills: Map<string, number>;
}

function described({
  fields,
  blockedOn,
}: Cause): Pick<Call, 'tool' | 'toolUseId' | 'input' | 'matchable' | 'blockedOn'> {
  const { tool_name: tool, tool_input: input, tool_use_id, prompt, command_name } = fields;
  if (typeof tool !== 'string' || !isObject(input))
    return { input: safeText(prompt), matchable: { command_name }, blockedOn };
  const target = patternTargetOf(tool)?.field;
  const matchable = { tool_name: tool, tool_input: target ? { [target]: input[target] } : {} };
  return { tool, toolUseId: text(tool_use_id), input: mainInput(tool, input), matchable };
}

/** The newest calls of a project, from transcript lines that arrive in any order. */
export class CallBook {
  readonly starts = new SessionStarts();
  private readonly calls = new Map<string, Call>();
  private readonly pages = new Map<string, Page>();
  /** Older calls are not kept. */
  private horizon = '';

  read(file: string, lines: readonly { value: JsonObject; offset: number; cwd: string }[]): void {
    const { endings, skills } = this.pageOf(file);
    for (const { value, offset, cwd } of lines) {
      const causes = causesIn(value);
      const skill = skillIn(value, causes);
      if (skill) skills.set(skill, Math.min(offset, skills.get(skill) ?? offset));
      const written = Date.parse(text(value.timestamp) ?? '');
      const time = written ? new Date(written).toISOString() : undefined;
      if (!time || time < this.horizon) continue;

      for (const { toolUseId, ending } of resultsIn(value)) endings.set(toolUseId, { ending, time });
      causes.forEach((cause, index) => {
        // A session that is resumed as a copy repeats its lines, each with the same uuid and time.
        const id = `${digest(`${text(value.uuid) ?? file + offset} ${time}`)}-${index}`;
        const who = {
          session: text(value.sessionId),
          agent: text(value.agentId),
          agentType: text(value.attributionAgent),
          version: text(value.version),
        };
        this.calls.set(id, { id, time, cwd, origin: { file, offset }, skills: [], ...who, ...described(cause) });
      });
    }
    if (this.calls.size > 2 * MOST_CALLS) this.trim();
  }

  /** For a line that is too long to parse, by its start. Claude Code cuts errors short, so a huge result is a success. */
  glance(file: string, start: string): void {
    const toolUseId = start.includes('"type":"tool_result"') && /"tool_use_id":"([^"]+)"/.exec(start)?.[1];
    if (toolUseId) this.pageOf(file).endings.set(toolUseId, { ending: { kind: 'succeeded' } });
  }

  forget(file: string): void {
    this.pages.delete(file);
    this.starts.forget(file);
    for (const { id, origin } of this.calls.values()) if (origin.file === file) this.calls.delete(id);
  }

  /** Newest first. A call that has not changed is the same object. */
  newest(isPartial: (file: string) => boolean, isLogged: (call: Call) => boolean): Call[] {
    return this.trim().map(call => {
      const { file, offset } = call.origin;
      const page = this.pageOf(file);
      const { ending, time: endedAt } = page.endings.get(call.toolUseId ?? '') ?? {};
      const skills = [...page.skills].flatMap(([name, invokedAt]) => (invokedAt < offset ? name : []));
      const completed = { ...call, ending, endedAt, skills, partial: isPartial(file) };
      completed.startedIn = this.starts.folderOf(call);
      completed.logged = isLogged(completed);
      if (skills.length === call.skills.length && LEARNT_LATER.every(name => completed[name] === call[name]))
        return call;
      this.calls.set(call.id, completed);
      return completed;
    });
  }

  private pageOf(file: string): Page {
    const page = this.pages.get(file) ?? { endings: new Map(), skills: new Map() };
    this.pages.set(file, page);
    return page;
  }

  private trim(): Call[] {
    const kept = [...this.calls.values()].sort(newestFirst);
    const dropped = kept.splice(MOST_CALLS);
    if (dropped.length === 0) return kept;
    this.horizon = kept.at(-1)?.time ?? '';
    for (const { id } of dropped) this.calls.delete(id);
    for (const { endings } of this.pages.values())
      for (const [id, { time }] of endings) if (time && time < this.horizon) endings.delete(id);
    return kept;
  }
}
