// How to make real Claude Code fire each event, and how to tell from the outside what it then did.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { converse, transcript } from './claude-code.mjs';
import { SUBAGENT_TASK } from './scripted-model.mjs';

const NOTHING_ALLOWED = ['--permission-mode', 'default'];
const TOOLS_ALLOWED = [...NOTHING_ALLOWED, '--allowedTools', 'Bash,Edit,Write,Read,TaskCreate,TaskUpdate'];
const CREATE_TASK = { tool: 'TaskCreate', input: { subject: 'Ship', description: 'Ship it' } };
const COMPLETE_TASK = { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } };

const call = input => ({ tool: input.tool_name, input: input.tool_input });
const delegate = type => ({
  tool: 'Agent',
  input: { description: 'task', prompt: SUBAGENT_TASK, subagent_type: type, run_in_background: false },
});
const afterTool = input => ({ steps: [call(input)], judge: ({ turns }) => ({ halted: turns.length < 2 }) });
const toolResults = lines => lines.filter(line => line.message?.content?.[0]?.type === 'tool_result');

/** Each scene gives the options for `converse`, and a `judge` of what came back. */
const scenes = {
  PreToolUse: input => ({
    steps: [call(input)],
    args: NOTHING_ALLOWED,
    person: true,
    judge({ turns, messages }, place) {
      const asked = messages.find(message => message.request?.subtype === 'can_use_tool')?.request;
      const deferred = messages.some(message => message.stop_reason === 'tool_deferred');
      const blocked = !place.has(input.tool_input.file_path ?? 'made');
      const unasked = deferred ? 'defer' : blocked ? 'deny' : 'allow';
      const permission = asked ? (asked.decision_reason_type === 'hook' ? 'ask' : null) : unasked;
      return { blocked, permission, halted: turns.length < 2 };
    },
  }),
  // No person here, as their answer would race the hooks'. A call that no hook answers is refused for want of one.
  PermissionRequest: input => ({
    steps: [call(input)],
    args: NOTHING_ALLOWED,
    judge({ turns }, place) {
      const byHook = toolResults(transcript(place))[0]?.permissionDecision?.source === 'hook';
      const halted = turns.length < 2;
      const permission = place.has('made') ? 'allow' : byHook || halted ? 'deny' : null;
      return { blocked: permission === 'deny', permission, halted };
    },
  }),
  PostToolUse: afterTool,
  PostToolUseFailure: afterTool,
  PostToolBatch: input => ({
    steps: input.tool_calls.map(call),
    judge: ({ turns }) => ({ blocked: turns.length < 2, halted: turns.length < 2 }),
  }),
  UserPromptSubmit: input => ({
    prompts: [input.prompt ?? 'go'],
    judge: ({ turns }) => ({ blocked: turns.length === 0 }),
  }),
  UserPromptExpansion: input => ({ prompts: [input.prompt], judge: ({ turns }) => ({ blocked: turns.length === 0 }) }),
  PreSkillShellCommand: input => ({
    prompts: [`/${input.command_name}`],
    judge: (_, place) => ({ blocked: !place.has('made') }),
  }),
  Stop: () => ({ judge: ({ turns }) => ({ blocked: turns.length > 1 }) }),
  SessionStart: ({ source }) => (['clear', 'compact'].includes(source) ? { prompts: ['go', `/${source}`, 'go'] } : {}),
  Setup: input => ({ args: [`--${input.trigger}`] }),
  SubagentStart: input => ({
    steps: [delegate(input.agent_type)],
    judge: ({ subagentTurns }) => ({ blocked: subagentTurns.length === 0 }),
  }),
  SubagentStop: input => ({
    steps: [delegate(input.agent_type)],
    judge: ({ subagentTurns }) => ({ blocked: subagentTurns.length > 1 }),
  }),
  PreCompact: () => ({
    prompts: ['go', '/compact'],
    judge: ({ messages }) => ({ blocked: !messages.some(message => message.subtype === 'compact_boundary') }),
  }),
  TaskCreated: () => taskScene([CREATE_TASK], result => !result?.task),
  TaskCompleted: () => taskScene([CREATE_TASK, COMPLETE_TASK], result => !result?.success),
  PreModelSwitch: input => ({
    prompts: [`/model ${input.requested_model}`, 'go'],
    judge: ({ turns }) => ({ blocked: turns[0].model !== input.to_model }),
  }),
  PostModelSwitch: input => ({ prompts: [`/model ${input.requested_model}`, 'go'] }),
  SessionEnd: () => ({}),
  // The watcher needs time to start, and then waits for the file to settle.
  FileChanged: input => ({
    steps: [{ tool: 'Bash', input: { command: `sleep 1.5; echo more >> '${input.file_path}'; sleep 2.5` } }],
  }),
  WorktreeCreate: input => ({
    steps: [{ tool: 'EnterWorktree', input: { name: input.name } }],
    args: [...NOTHING_ALLOWED, '--allowedTools', 'EnterWorktree'],
    judge: ({ messages }) => ({ blocked: toolResults(messages)[0].message.content[0].is_error === true }),
  }),
  // The case's own PermissionRequest hook interrupts the turn.
  Interrupt: () => ({ steps: [{ tool: 'Bash', input: { command: 'touch made' } }], args: NOTHING_ALLOWED }),
};

function taskScene(steps, refused) {
  return {
    steps,
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
    judge: ({ turns }, place) => ({
      blocked: refused(toolResults(transcript(place)).at(-1).toolUseResult),
      halted: turns.length <= steps.length,
    }),
  };
}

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
  const scene = { args: TOOLS_ALLOWED, verdict: testCase.answer, ...scenes[testCase.event](input) };
  if (testCase.with) Object.assign(scene, bringIn(path.resolve(place.project, testCase.with), scene));
  const witnessed = path.join(place.root, 'performed.json');
  const args = [
    ...scene.args,
    ...(testCase.mcp ? mcpServer(testCase.answer) : []),
    ...('performed' in (testCase.observed ?? {}) ? witness(witnessed) : []),
  ];
  const session = await converse({ ...place, env: { ...place.env, ...scene.env } }, { ...scene, args });
  return {
    blocked: false,
    ...scene.judge?.(session, place),
    performed: place.has(witnessed) ? JSON.parse(place.read(witnessed)).tool_input : null,
    toClaude: [...session.turns, ...session.subagentTurns].map(turn => turn.messages),
    session: { ...session, transcript: transcript(place) },
  };
}
