// Plays a case's steps in real Claude Code, with one process for each of its sessions.
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { singleQuoted } from '../../../core/configuration/commands/quoting';
import { hookName, type Hook } from '../../../core/configuration/hook';
import { decidesToolCalls } from '../../../core/configuration/mod';
import { pathWithHome } from '../../../core/paths';
import { endingOfTool, pathOf } from '../../../core/running/cases/play';
import type { Step } from '../../../core/running/cases/step';
import { pastHooks, toolResultIn, WENT_PAST } from '../../../core/running/confirm/recording';
import { seenIn, type SeenStep } from '../../../core/running/confirm/steps';
import { defaultTimeout, EVENT_NAMES } from '../../../core/spec/events';
import { ProjectReader } from '../../files/project-reader';
import { filesAfter, scratchFile } from '../play-steps';
import type { PlannedRun, Play } from '../run-one';
import { Conversation, StepRefused } from './conversation';
import { launchOf } from './launch';
import type { Loading } from './loading';
import { answerTo } from './scripted-model';
import { writeStandIn } from './stand-in';
import type { Withholding } from './withholding';

/** The events that steps fire. Hooks on the others stay out, as they do in a dry run. */
export const STEP_EVENTS = [
  ...['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PermissionRequest'],
  ...['PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'],
];

/** Begins a turn for a step that no prompt comes before. */
const UNHEARD_PROMPT = 'Carry on with the next step.';

export interface Performance {
  program: string;
  version: string;
  /** For the sessions' own files. */
  folder: string;
  run: PlannedRun;
  loading: Loading;
  withholding: Withholding;
  play: Play;
  /** The working folder of each step. */
  folders: string[];
}

const callId = (index: number) => `toolu_step_${index + 1}`;

/** Claude Code takes the folder in which it starts for the project, so the hook is told the right one. */
function rootedIn(project: string, hook: Hook, platform: string): Hook {
  const { handler, written } = hook;
  if (handler?.type !== 'command') return hook;
  if (handler.args || handler.shell === 'powershell' || platform === 'win32' || hook.source.plugin)
    throw new StepRefused(`A session in another folder would give ${hookName(hook)} the wrong CLAUDE_PROJECT_DIR.`);
  const command = `export CLAUDE_PROJECT_DIR=${singleQuoted(project)}; ${handler.command}`;
  return { ...hook, written: { ...written, command } };
}

function sessionFrom(first: number, performance: Performance) {
  const { program, version, run, play, folders, withholding } = performance;
  const { steps } = play;
  const { configuration, request, machine, signal } = run;
  const { project, hooks } = configuration;
  const [cwd = project, folder] = [folders[first], join(performance.folder, String(first))];
  const mark = `Held back by Hookwright ${randomUUID()}`;
  const loading = { ...performance.loading };
  if (cwd !== project) {
    for (const hook of hooks) if (hook.source.plugin) rootedIn(project, hook, machine.platform);
    loading.copies = loading.copies.map(hook => rootedIn(project, hook, machine.platform));
  }

  mkdirSync(folder);
  const standIn = writeStandIn(folder, {
    refusal: pastHooks(mark),
    answers: {},
    awaited: steps.map((_, index) => callId(index)),
    silenced: EVENT_NAMES.filter(event => !STEP_EVENTS.includes(event)),
    unheardPrompt: UNHEARD_PROMPT,
  });
  // As in a dry run, only a hook's "ask" leads to a question.
  const tools = [...new Set(steps.flatMap(({ tool }) => tool ?? []))];
  const call = {
    args: [
      `--session-id=${play.sessionId(steps[first]?.session)}`,
      `--add-dir=${project}`,
      ...tools.map(tool => `--allowedTools=${tool}`),
    ],
    env: tools.includes('PowerShell') ? { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' } : undefined,
  };
  const eventIn = (question: string) => /"hook_event_name":"(\w+)"/.exec(question)?.[1] ?? '';
  const conversation = new Conversation({
    ...{ mark, version, standIn, cwd, signal },
    watched: STEP_EVENTS.filter(event => event !== 'SessionStart'),
    modsAt: root => new ProjectReader(machine).modsAt(root),
    start: port => launchOf({ program, run, call, loading, withholding, standIn, folder, keepsTranscript: true }, port),
    answerTo: question => answerTo(question, hooks, { ...request, event: eventIn(question) }),
    hookSeconds: Math.max(defaultTimeout(run.event, 'command'), ...hooks.map(({ handler }) => handler?.timeout ?? 0)),
  });
  return { conversation, standIn, cwd, isHalted: false };
}

type Session = ReturnType<typeof sessionFrom>;

async function playStep(step: Step, index: number, session: Session, { run, play }: Performance) {
  const { conversation, standIn, cwd } = session;
  const { home } = play.places;
  const { prompt, tool, input = {}, stop = '' } = step;
  if (prompt === undefined && session.isHalted) return { events: [], halted: false };
  if (prompt === undefined && !conversation.isMidTurn) await conversation.prompt(UNHEARD_PROMPT);
  if (prompt === undefined && !conversation.isMidTurn) throw new StepRefused(`No turn began for step ${index + 1}.`);

  const from = conversation.messages.length;
  const id = callId(index);
  let reachedTool = false;
  function answerOnce() {
    const given = standIn.report().calls?.[id]?.input;
    if (!given || reachedTool) return;
    reachedTool = true;
    const path = pathOf(String(tool), given);
    const file = path === undefined ? undefined : scratchFile(run.scratch, pathWithHome(cwd, home, path));
    const ending = endingOfTool(String(tool), given, file, step);
    standIn.answer(id, 'error' in ending ? { deny: ending.error } : { result: ending.response });
  }
  if (prompt !== undefined) await conversation.prompt(prompt);
  else if (tool === undefined) await conversation.say({ text: stop });
  else {
    if (tool !== 'Read' && typeof input.file_path === 'string')
      await conversation.markAsRead(pathWithHome(cwd, home, input.file_path));
    await conversation.say({ id, tool, input }, answerOnce);
  }

  const messages = conversation.messages.slice(from);
  const evidence = { messages, heard: conversation.isMidTurn ? conversation.heard : undefined, reachedTool };
  const result = messages.map(toolResultIn).find(block => block?.tool_use_id === id);
  if (result && !result.is_error && !evidence.reachedTool)
    throw run.configuration.mods.some(decidesToolCalls)
      ? new StepRefused(`At step ${index + 1}, a mod answers in the tool's place.`)
      : new Error(WENT_PAST);
  const seen = seenIn(evidence);
  session.isHalted = seen.halted && step.stop === undefined;
  return seen;
}

/** Throws `StepRefused` and `ClaudeFailed`. No process is left once it settles. */
export async function playInClaude(performance: Performance): Promise<SeenStep[]> {
  const sessions = new Map<string | undefined, Session>();
  const seen: SeenStep[] = [];
  try {
    for (const [index, step] of performance.play.steps.entries()) {
      const known = sessions.get(step.session);
      const session = known ?? sessionFrom(index, performance);
      sessions.set(step.session, session);
      if (!known) await session.conversation.open();
      const played = await playStep(step, index, session, performance);
      seen.push({ ...played, files: filesAfter(step, performance.play) });
    }
    return seen;
  } finally {
    await Promise.all([...sessions.values()].map(({ conversation }) => conversation.close()));
  }
}
