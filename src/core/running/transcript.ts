// The transcript that a hook reads, with the kinds of line and the fields that Claude Code writes.
//
// A hook finds all that came before its event, and the call or the message that the event is about. It does not find
// its own prompt or its own call's result. Until a prompt has passed its hooks, there is no file.
import { CLAUDE_CODE_VERSION } from '../spec/events';
import { valueAt, type JsonObject } from '../spec/shape';

export interface Whereabouts {
  cwd: string;
  branch?: string;
}

export interface TranscriptSession extends Whereabouts {
  sessionId: string;
  /** When the first line was written, in milliseconds since 1970. */
  startedAt?: number;
}

/** Something that adds to a transcript. `id` is a call's tool-use id. */
export type Happening = Partial<Whereabouts> &
  (
    | { kind: 'prompt'; text: string; promptId?: string; asBlocks?: boolean }
    | { kind: 'blockedPrompt'; text: string; reason: string }
    | { kind: 'message' | 'thinking'; text: string }
    | { kind: 'call'; id: string; tool: string; input: unknown }
    | { kind: 'result'; id: string; tool: string; response: unknown }
    | { kind: 'failure'; id: string; error: string }
    | { kind: 'refusal'; id: string; tool: string; reason: string }
    | { kind: 'feedback' | 'context'; event: string; text: string; tool?: string; id?: string }
    | { kind: 'output'; event: string; text: string; command: string }
    | { kind: 'interruption' }
    | { kind: 'stopHooks'; commands: string[]; errors: string[]; halted?: boolean }
    | { kind: 'compaction'; summary: string; trigger?: string }
  );

const USAGE = { input_tokens: 12, cache_creation_input_tokens: 900, cache_read_input_tokens: 18000, output_tokens: 80 };
const SAMPLE_START = Date.UTC(2026, 0, 5, 9);

const user = (content: unknown, more?: JsonObject) => ({ type: 'user', message: { role: 'user', content }, ...more });
const system = (subtype: string, level: string, more: JsonObject) => ({ type: 'system', subtype, level, ...more });

function assistant(block: JsonObject, index: number): JsonObject {
  const stop_reason = block.type === 'tool_use' ? 'tool_use' : 'end_turn';
  const message = { id: `msg_${index + 1}`, type: 'message', role: 'assistant', model: 'claude-opus-5-6' };
  return { type: 'assistant', message: { ...message, content: [block], stop_reason, usage: USAGE } };
}

const toolError = (tool_use_id: string, content: string, more?: JsonObject) =>
  user([{ type: 'tool_result', tool_use_id, content, is_error: true }], {
    toolUseResult: `Error: ${content}`,
    ...more,
  });

/** The result as Claude reads it. */
function resultBlock(tool: string, response: unknown): JsonObject {
  const field = (path: string) => [valueAt(response, path)].filter(value => typeof value === 'string').join();
  switch (tool) {
    case 'Bash':
    case 'PowerShell': {
      const output = [field('stdout').trimEnd(), field('stderr').trim()].filter(Boolean).join('\n');
      return { content: output || `(${tool} completed with no output)`, is_error: false };
    }
    case 'Write':
    case 'Edit':
      return field('type') === 'create'
        ? { content: `File created successfully at: ${field('filePath')}` }
        : { content: `The file ${field('filePath')} has been updated successfully.` };
    case 'Read':
      return {
        content: field('file.content')
          .split('\n')
          .map((line, index) => `${index + 1}\t${line}`)
          .join('\n'),
      };
    default: {
      const blocks = [response, valueAt(response, 'content')].find(Array.isArray);
      return { content: blocks ?? (typeof response === 'string' ? response : JSON.stringify(response)) };
    }
  }
}

function hookLine({ kind, event, text, tool, id }: Extract<Happening, { kind: 'feedback' | 'context' }>): JsonObject {
  if (kind === 'feedback' && event.endsWith('Stop')) return user(`${event} hook feedback:\n${text}`, { isMeta: true });
  const about = { hookName: tool ? `${event}:${tool}` : event, hookEvent: event, toolUseID: id ?? event };
  const said =
    kind === 'context'
      ? { type: 'hook_additional_context', content: [text] }
      : { type: 'hook_blocking_error', blockingError: { blockingError: text } };
  return { type: 'attachment', attachment: { ...said, ...about } };
}

function linesOf(happening: Happening, index: number): JsonObject[] {
  switch (happening.kind) {
    case 'prompt': {
      const { text, asBlocks } = happening;
      return [user(asBlocks ? [{ type: 'text', text }] : text, { permissionMode: 'default' })];
    }
    case 'blockedPrompt': {
      const content = `UserPromptSubmit operation blocked by hook:\n${happening.reason}\n\nOriginal prompt: ${happening.text}`;
      return [system('informational', 'warning', { content, isMeta: false, preventContinuation: true })];
    }
    case 'message':
      return [assistant({ type: 'text', text: happening.text }, index)];
    case 'thinking':
      return [assistant({ type: 'thinking', thinking: happening.text, signature: 'sample' }, index)];
    case 'call':
      return [assistant({ type: 'tool_use', id: happening.id, name: happening.tool, input: happening.input }, index)];
    case 'result': {
      const { id, tool, response } = happening;
      const block = { type: 'tool_result', tool_use_id: id, ...resultBlock(tool, response) };
      return [user([block], { toolUseResult: response })];
    }
    case 'failure':
      return [toolError(happening.id, happening.error)];
    case 'refusal': {
      const permissionDecision = { decision: 'reject', source: 'hook' };
      const text = `PreToolUse:${happening.tool} hook error: ${happening.reason}`;
      return [toolError(happening.id, text, { permissionDecision })];
    }
    case 'feedback':
    case 'context':
      return [hookLine(happening)];
    case 'output': {
      const { event, text, command } = happening;
      const ran = { command, stdout: `${text}\n`, stderr: '', exitCode: 0 };
      return [
        {
          type: 'attachment',
          attachment: { type: 'hook_success', hookName: event, hookEvent: event, content: text, ...ran },
        },
      ];
    }
    case 'interruption':
      return [user([{ type: 'text', text: '[Request interrupted by user]' }])];
    case 'stopHooks': {
      const { commands, errors, halted = false } = happening;
      const hooks = { hookCount: commands.length, hookInfos: commands.map(command => ({ command })) };
      return [
        system('stop_hook_summary', 'suggestion', { ...hooks, hookErrors: errors, preventedContinuation: halted }),
      ];
    }
    case 'compaction': {
      const compactMetadata = { trigger: happening.trigger ?? 'manual', preTokens: 160000 };
      const summary = `This session is being continued from a previous conversation that ran out of context.\n\n${happening.summary}`;
      return [
        system('compact_boundary', 'info', { content: 'Conversation compacted', compactMetadata, parentUuid: null }),
        user(summary, { isCompactSummary: true, isVisibleInTranscriptOnly: true }),
      ];
    }
  }
}

const numberedId = (series: number, count: number) =>
  `00000000-0000-4000-800${series}-${String(count).padStart(12, '0')}`;

/** The text of the file after these happenings. More of them only add to its end. */
export function transcriptOf(session: TranscriptSession, happenings: readonly Happening[]): string {
  const { sessionId, startedAt = SAMPLE_START } = session;
  const lines: JsonObject[] = [];
  let count = 0;
  let promptId: string | undefined;
  for (const [index, happening] of happenings.entries()) {
    const timestamp = new Date(startedAt + index).toISOString();
    if (happening.kind === 'prompt' || happening.kind === 'blockedPrompt') {
      // These have no `message`, which trips up a hook that expects one on every line.
      const queued = { type: 'queue-operation', timestamp, sessionId };
      lines.push({ ...queued, operation: 'enqueue', content: happening.text }, { ...queued, operation: 'dequeue' });
    }
    if (happening.kind === 'prompt') promptId = happening.promptId ?? numberedId(2, index);
    for (const line of linesOf(happening, index))
      lines.push({
        parentUuid: count > 0 ? numberedId(1, count) : null,
        isSidechain: false,
        ...(line.type === 'user' && { promptId }),
        ...line,
        uuid: numberedId(1, ++count),
        timestamp,
        userType: 'external',
        cwd: happening.cwd ?? session.cwd,
        sessionId,
        version: CLAUDE_CODE_VERSION,
        gitBranch: happening.branch ?? session.branch ?? 'HEAD',
      });
  }
  return lines.map(line => `${JSON.stringify(line)}\n`).join('');
}

const SAMPLE_SESSION = { sessionId: '00000000-0000-4000-8000-000000000001', cwd: '/sample/shop', branch: 'main' };
const PROMPT = { kind: 'prompt', text: 'Add a discount field to the cart' } as const;
const LISTING = { stdout: 'cart.py\ncart.ts', stderr: '', interrupted: false, isImage: false };
const WORK: Happening[] = [
  { kind: 'call', id: 'toolu_earlier', tool: 'Bash', input: { command: 'ls src', description: 'List the source' } },
  { kind: 'result', id: 'toolu_earlier', tool: 'Bash', response: LISTING },
];

/** What hooks tell Claude is not written until something else is. */
export const isContext = ({ kind }: Happening): boolean => kind === 'context' || kind === 'output';

/** The sample's transcript, and the other shapes in which a hook may find one. Undefined stands for no file. */
export function transcriptShapes(session: TranscriptSession = SAMPLE_SESSION, said = 'I have finished the change.') {
  const last: Happening = { kind: 'message', text: said };
  const found = [{ type: 'text', text: 'The total is computed in src/cart.ts.' }];
  return {
    usual: transcriptOf(session, [PROMPT, ...WORK, last]),
    empty: '',
    missing: undefined,
    blockLists: transcriptOf(session, [
      { ...PROMPT, asBlocks: true },
      { kind: 'thinking', text: 'First find the cart.' },
      { kind: 'call', id: 'toolu_earlier', tool: 'mcp__code__search', input: { query: 'total' } },
      { kind: 'result', id: 'toolu_earlier', tool: 'mcp__code__search', response: found },
      last,
    ]),
    compacted: transcriptOf(session, [PROMPT, ...WORK, { kind: 'compaction', summary: PROMPT.text }, last]),
    // Claude Code writes the file on a timer, so a quick hook may come before the newest line.
    withoutLastMessage: transcriptOf(session, [PROMPT, ...WORK]),
  };
}
