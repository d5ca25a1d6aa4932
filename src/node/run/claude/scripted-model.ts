// A model on loopback that answers from a script, in the streaming format of the Messages API.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Hook } from '../../../core/configuration/hook';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import { jsonObjectIn } from '../../../core/running/dry-run/read-output';
import { objectsIn, type JsonObject } from '../../../core/spec/shape';

type Part = { tool: string; input: unknown; id?: string } | { text: string };
/** One turn of the model. A list makes its calls in parallel. */
export type ModelTurn = Part | Part[];

interface PlainReply {
  status: number;
  json: unknown;
}

export interface ScriptedModel {
  port: number;
  close(): void;
}

const USAGE = { input_tokens: 1, output_tokens: 1 };
const EMPTY_MESSAGE = { type: 'message', role: 'assistant', content: [], usage: USAGE };
/** An agent hook hands in its answer by calling this, and nothing else comes of the call. */
export const AGENT_HOOK_TOOL = 'StructuredOutput';

export const isAgentHook = ({ tools }: JsonObject): boolean =>
  objectsIn(tools).some(({ name }) => name === AGENT_HOOK_TOOL);

/** A prompt hook takes its answer as text, and an agent hook as the input of a tool. */
export function answering(request: JsonObject, answer: string): ModelTurn {
  const input = isAgentHook(request) && jsonObjectIn(answer);
  return input ? { tool: AGENT_HOOK_TOOL, input } : { text: answer };
}

/** `intercept` may answer a request outside the script. */
export async function serveModel(
  stepFor: (request: JsonObject) => ModelTurn | Promise<ModelTurn>,
  intercept?: (request: JsonObject) => PlainReply | undefined,
): Promise<ScriptedModel> {
  let turns = 0;
  async function reply(request: IncomingMessage, response: ServerResponse) {
    const body = jsonObjectIn(await text(request));
    if (!body || request.url?.split('?')[0] !== '/v1/messages') return void response.end('{}');
    // Before a model switch, Claude Code tries the new model with a request that is not streamed.
    const plain = intercept?.(body) ?? (body.stream ? undefined : { status: 200, json: EMPTY_MESSAGE });
    if (plain) response.writeHead(plain.status, { 'content-type': 'application/json' }).end(JSON.stringify(plain.json));
    else stream(response, body.model, [await stepFor(body)].flat(), ++turns);
  }
  const server = createServer((request, response) => void reply(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}

function blockOf(part: Part, id: string): [start: JsonObject, delta: JsonObject] {
  return 'tool' in part
    ? [
        { type: 'tool_use', id: part.id ?? id, name: part.tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: part.text },
      ];
}

function stream(response: ServerResponse, model: unknown, parts: Part[], turn: number): void {
  const send = (type: string, data: JsonObject) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', { message: { ...EMPTY_MESSAGE, id: `msg_${turn}`, model } });
  for (const [index, part] of parts.entries()) {
    const [content_block, delta] = blockOf(part, `toolu_${turn}${index ? `_${index}` : ''}`);
    send('content_block_start', { index, content_block });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  }
  const stop_reason = parts.some(part => 'tool' in part) ? 'tool_use' : 'end_turn';
  send('message_delta', { delta: { stop_reason }, usage: USAGE });
  send('message_stop', {});
  response.end();
}

/** Lets the session go on, past hooks that are not the ones in question. */
const YES = '{"ok": true, "reason": "No answer was supplied."}';

const promptOf = ({ handler }: Hook) =>
  handler?.type === 'prompt' || handler?.type === 'agent' ? handler.prompt : undefined;

export const lacksAnswer = (hook: Hook, answers: RunRequest['answers']): boolean =>
  promptOf(hook) !== undefined && (answers?.[hook.id] ?? answers?.['*']) === undefined;

/** The answer for whichever prompt or agent hook put this question. A request to the model does not name its hook. */
export function answerTo(question: string, hooks: Hook[], { event, answers }: RunRequest): string {
  if (!question.includes(`"hook_event_name":"${event}"`)) return YES;
  const [asking] = hooks
    .filter(hook => hook.event === event)
    .map(hook => ({ id: hook.id, pieces: promptOf(hook)?.split(/\\?\$(?:ARGUMENTS|\d)/) }))
    .filter(({ pieces }) => pieces?.every(piece => question.includes(piece.trim())))
    .sort((a, b) => String(b.pieces).length - String(a.pieces).length);
  return (asking && answers?.[asking.id]) ?? answers?.['*'] ?? YES;
}
