// How to make real Claude Code fire each event, and how to tell from the outside what it then did.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { converse, transcript } from './claude-code.mjs';
import { CONVERSATION_SCENES } from './scenes/conversation.mjs';
import { ELICITATION_SCENES } from './scenes/elicitation.mjs';
import { SESSION_SCENES } from './scenes/session.mjs';
import { delegate, TOOLS_ALLOWED } from './scenes/steps.mjs';
import { atTerminal } from './scenes/terminal.mjs';
import { TOOL_CALL_SCENES } from './scenes/tool-calls.mjs';
import { WORKSPACE_SCENES } from './scenes/workspace.mjs';

/** Each scene gives the options for `converse`, or with `terminal` for `atTerminal`, and a `judge` of what came back. */
const scenes = {
  ...TOOL_CALL_SCENES,
  ...CONVERSATION_SCENES,
  ...SESSION_SCENES,
  ...ELICITATION_SCENES,
  ...WORKSPACE_SCENES,
};

/** What `--with` stands for: the skill was invoked, the agent is running, or the plugin was given by --plugin-dir. */
function bringIn(file, scene) {
  if (file.endsWith('SKILL.md')) return { prompts: [`/${path.basename(path.dirname(file))}`] };
  if (file.endsWith('.json')) return { args: [...scene.args, '--plugin-dir', path.dirname(path.dirname(file))] };
  if (scene.steps[0].tool === 'Agent') return {};
  return { steps: [delegate(path.basename(file, '.md'))], subagentSteps: scene.steps };
}

function mcpServer(answer) {
  const args = [fileURLToPath(new URL('mcp-server.mjs', import.meta.url)), answer];
  return ['--mcp-config', JSON.stringify({ mcpServers: { policy: { command: process.execPath, args } } })];
}

/** One more hook, which keeps the input that the tool really ran with. */
function witness(file) {
  return [
    '--settings',
    JSON.stringify({ hooks: { PostToolUse: [{ hooks: [{ type: 'command', command: `cat > "${file}"` }] }] } }),
  ];
}

/** Fires the case's event in real Claude Code. Returns the verdict, and the whole `session` that it was read from. */
export async function stage(place, testCase, input) {
  if (!scenes[testCase.event]) throw new Error(`No scene fires ${testCase.event} yet.`);
  const scene = { args: TOOLS_ALLOWED, verdict: testCase.answer, ...scenes[testCase.event](input, place) };
  if (testCase.with) Object.assign(scene, bringIn(path.resolve(place.project, testCase.with), scene));
  const witnessed = path.join(place.root, 'performed.json');
  const args = [
    ...scene.args,
    ...(testCase.mcp ? mcpServer(testCase.answer) : []),
    ...('performed' in (testCase.observed ?? {}) ? witness(witnessed) : []),
  ];
  const drive = scene.terminal ? atTerminal : converse;
  const session = await drive({ ...place, env: { ...place.env, ...scene.env } }, { ...scene, args });
  return {
    blocked: false,
    ...scene.judge?.(session, place),
    performed: place.has(witnessed) ? JSON.parse(place.read(witnessed)).tool_input : null,
    toClaude: [...session.turns, ...session.subagentTurns].map(turn => turn.messages),
    session: { ...session, transcript: transcript(place) },
  };
}
