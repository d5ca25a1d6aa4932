// An MCP server on stdio with one tool, `ask`, which asks the person for a repository and returns their answer as JSON.
import { createInterface } from 'node:readline';

const QUESTION = {
  message: 'Which repository should the issue go to?',
  requestedSchema: { type: 'object', properties: { repository: { type: 'string' } } },
};
const send = message => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'github', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'ask', inputSchema: { type: 'object' } }] }),
};

let callId;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result, error } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'tools/call') {
    callId = id;
    send({ id: 'question', method: 'elicitation/create', params: QUESTION });
  } else if (id === 'question') {
    send({ id: callId, result: { content: [{ type: 'text', text: JSON.stringify(result ?? error) }] } });
  } else if (results[method]) send({ id, result: results[method](params) });
  else send({ id, error: { code: -32601, message: 'Method not found' } });
}
