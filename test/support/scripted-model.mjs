// A model on loopback that answers from a script, in the streaming format of the Messages API.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The prompt to give the Agent tool, by which a subagent's requests are told from the main conversation's. */
export const SUBAGENT_TASK = 'Scripted subagent task';
const PROBE_REPLY = { type: 'message', role: 'assistant', content: [], usage: { input_tokens: 1, output_tokens: 1 } };

/**
 * Request bodies are kept in `turns` (main conversation), `subagentTurns` and `asides` (prompt and agent hooks).
 * `intercept(body)` may answer a request outside the script, with `{ status, json }`.
 */
export async function scriptedModel({ steps = [], subagentSteps = [], verdict = '{"ok":true}', intercept }) {
  const requests = { turns: [], subagentTurns: [], asides: [] };
  let count = 0;

  function nextStep(body) {
    const isAgentHook = body.tools?.some(tool => tool.name === 'StructuredOutput');
    if (isAgentHook || !(body.tools?.length > 5)) {
      requests.asides.push(body);
      return isAgentHook ? { tool: 'StructuredOutput', input: JSON.parse(verdict) } : { text: verdict };
    }
    const isSubagent = JSON.stringify(body.messages[0]).includes(SUBAGENT_TASK);
    const [script, seen] = isSubagent ? [subagentSteps, requests.subagentTurns] : [steps, requests.turns];
    return script[seen.push(body) - 1] ?? { text: 'done' };
  }

  const server = createServer(async (request, response) => {
    const raw = await text(request);
    if (new URL(request.url, 'http://localhost').pathname !== '/v1/messages') return response.end('{}');
    const body = JSON.parse(raw);
    const own = intercept?.(body);
    if (own)
      return response.writeHead(own.status, { 'content-type': 'application/json' }).end(JSON.stringify(own.json));
    // Before a model switch, Claude Code tries the new model with a request that is not streamed.
    if (!body.stream) return response.setHeader('content-type', 'application/json').end(JSON.stringify(PROBE_REPLY));
    answer(response, body.model, nextStep(body), ++count);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { requests, port: server.address().port, close: () => server.close() };
}

function blockOf({ tool, input, text }, id) {
  return tool
    ? [
        { type: 'tool_use', id, name: tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ];
}

/** A step that is a list makes its calls in parallel. */
function answer(response, model, step, turn) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const parts = [step].flat();
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', {
    message: { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage },
  });
  parts.forEach((part, index) => {
    const [content_block, delta] = blockOf(part, `toolu_${turn}${index ? `_${index}` : ''}`);
    send('content_block_start', { index, content_block });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  });
  send('message_delta', { delta: { stop_reason: parts[0].tool ? 'tool_use' : 'end_turn' }, usage });
  send('message_stop', {});
  response.end();
}
