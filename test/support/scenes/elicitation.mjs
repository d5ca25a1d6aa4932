// An MCP server asks the person a question in the middle of a tool call.
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { inBackground } from './background.mjs';
import { NOTHING_ALLOWED, toolResults } from './steps.mjs';

const SERVER = { command: process.execPath, args: [fileURLToPath(new URL('asking-server.mjs', import.meta.url))] };
const ANSWER = { action: 'accept', content: { repository: 'shop' } };

function question(server, answer) {
  const tool = `mcp__${server}__ask`;
  const config = JSON.stringify({ mcpServers: { [server]: SERVER } });
  return {
    steps: [{ tool, input: {} }],
    args: [...NOTHING_ALLOWED, '--allowedTools', tool, '--mcp-config', config],
    host({ request, request_id }, send) {
      if (request?.subtype !== 'elicitation') return;
      send({ type: 'control_response', response: { subtype: 'success', request_id, response: answer } });
    },
    judge({ messages, turns }) {
      const received = JSON.parse(toolResults(messages)[0].message.content[0].content[0].text);
      const changed = !isDeepStrictEqual(received, answer);
      return {
        blocked: changed && received.action !== 'accept',
        halted: turns.length < 2,
        outputs: changed ? received : {},
      };
    },
  };
}

export const ELICITATION_SCENES = {
  Elicitation: input => question(input.mcp_server_name, ANSWER),
  ElicitationResult: ({ mcp_server_name, action, content }) =>
    question(mcp_server_name, content ? { action, content } : { action }),
  // Of all notifications, only those about an answer come without a wait.
  Notification: (_, place) => inBackground(place, 'Notification', { ...question('github', ANSWER), judge: undefined }),
};
