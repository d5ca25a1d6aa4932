// Stands in for Claude Code, which does not start under Wine. It plays one tool call that no hook of the project's
// objects to, and writes what it was given to seen.json.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const args = process.argv.slice(2);
const send = message => console.log(JSON.stringify(message));
const waiting = new Map();
const applied = [];
let host;

function callBack(event) {
  const request = { subtype: 'hook_callback', callback_id: host.hooks[event][0].hookCallbackIds[0] };
  send({ type: 'control_request', request_id: event, request });
  return new Promise(resolve => waiting.set(event, resolve));
}

async function askModel() {
  const body = JSON.stringify({ stream: true, system: host.appendSystemPrompt, messages: [] });
  const request = http.request(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: 'POST' }).end(body);
  return text((await once(request, 'response'))[0]);
}

async function playTurn() {
  send({ type: 'system', subtype: 'init', plugins: [] });
  await callBack('UserPromptSubmit');
  const call = JSON.parse(JSON.parse(/"partial_json":(".*")/.exec(await askModel())[1]));
  const settings = JSON.parse(fs.readFileSync(args[args.indexOf('--settings') + 1], 'utf8'));
  fs.writeFileSync('seen.json', JSON.stringify({ args, settings, applied, call }));
  const content = (await callBack('PreToolUse')).hookSpecificOutput.permissionDecisionReason;
  send({ type: 'user', message: { content: [{ type: 'tool_result', is_error: true, content }] } });
  await askModel();
}

if (args[0] === '--version') console.log('2.1.358 (Claude Code)');
else {
  for await (const line of createInterface({ input: process.stdin })) {
    const { type, request, request_id, response } = JSON.parse(line);
    if (type === 'user') void playTurn();
    else if (type === 'control_response') waiting.get(response.request_id)(response.response);
    else {
      host ??= request;
      if (request.subtype === 'apply_flag_settings') applied.push(request.settings);
      const account = { apiProvider: 'firstParty', apiKeySource: 'ANTHROPIC_API_KEY' };
      send({ type: 'control_response', response: { request_id, response: { hooks_applied: true, account } } });
    }
  }
  process.exit();
}
