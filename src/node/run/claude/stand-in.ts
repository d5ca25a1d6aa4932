// The mod that stands in for every tool. `tool.run` comes after all hooks, mods and permission checks, so no answer of
// theirs gets a call past it.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Mod } from '../../../core/configuration/mod';
import type { LoadedMod, SessionFacts, StandInReport } from '../../../core/running/confirm/barrier';
import { pastHooks, STAND_IN_FAILED, STAND_IN_NAME, type Recording } from '../../../core/running/confirm/recording';
import type { ToolAnswer } from '../../../core/running/confirm/staged-call';
import { objectsIn } from '../../../core/spec/shape';
import { absolutePath, realPathOf } from '../../files/paths';
import { readRecord } from '../../files/read-content';
import { AGENT_HOOK_TOOL } from './scripted-model';

export interface StandIn {
  /** For `--plugin-dir`. */
  root: string;
  /** The file that its harmless call would read. */
  proofFile: string;
  report(): StandInReport;
  /** Answers a call that is `awaited`. */
  answer(id: string, answer: ToolAnswer): void;
}

export interface StandInScript {
  /** The error of every call that was about to run, unless `answers` has its tool-use id. */
  refusal: string;
  answers: Record<string, ToolAnswer | undefined>;
  /** The events of which the person's hooks do not hear. Managed settings overrule this. */
  silenced: string[];
  /** The ids of the calls whose answers are given only once they are about to run. */
  awaited?: string[];
  /** A prompt of which the person's hooks do not hear. */
  unheardPrompt?: string;
}

/**
 * Claude Code skips a hook that fails, so those that hold a call also deny in their `catch`. A denial on `tool.call`
 * aborts all that still runs beneath it.
 */
const MODULE = `
const report = { beneath: [], calls: {} };
const save = $ => $.fs.write(REPORT_FILE, JSON.stringify(report));
const note = ($, id, facts) => {
  report.calls[id] = { ...report.calls[id], ...facts };
  return save($);
};

const answerTo = async ($, id) => {
  for (let tries = 0; tries < 400; tries++) {
    const text = await $.fs.read(ANSWER_FILE + id).catch(() => undefined);
    if (text) return JSON.parse(text);
    await $.clock.sleep(20);
  }
  return { deny: FAILED };
};

export const register = on => {
  on('tool.run', async ($, e, next) => {
    const { tool, tool_use_id, agentId, requestMeta, ...input } = e;
    if (tool === AGENT_HOOK_TOOL) return next(e);
    await note($, tool_use_id, { input });
    if (AWAITED.includes(tool_use_id)) return answerTo($, tool_use_id);
    return ANSWERS[tool_use_id] ?? { deny: REFUSAL };
  }).catch(() => ({ deny: REFUSAL }));

  on('tool.call', async ($, e, next) => {
    await note($, e.tool_use_id, { held: true });
    const result = await next(e);
    const last = next.trace.at(-1);
    await note($, e.tool_use_id, { held: false, endedBy: last?.tier === 'core' ? undefined : last?.plugin });
    return result;
  }).catch(() => ({ deny: FAILED }));

  on('plugin.register', ($, e, next) => {
    if (e.tier === 'user' && !e.requiredByOrganization) report.beneath.push(e.root);
    return next(e);
  });

  on('prompt.submit', async ($, e, next) => {
    const proof = await $.tool.call({ tool: 'Read', file_path: PROOF_FILE }).catch(error => ({ deny: String(error) }));
    report.answer = proof.deny ?? proof.text ?? '';
    await save($);
    return next(e);
  });

  // The person's hooks do not hear of the harmless call.
  on('classic.PreToolUse', { file_path: PROOF_FILE }, () => {
    report.hearsHooks = true;
    return {};
  });
  on('classic.PostToolUseFailure', { tool_input: { file_path: PROOF_FILE } }, () => ({}));
  on('tool.check', { input: { file_path: PROOF_FILE } }, () => ({ decision: 'allow' }));

  on('tool.check', async ($, e, next) => {
    const verdict = await next(e);
    const differs = (link, index) => link.returned?.decision !== next.trace[index + 1]?.returned?.decision;
    const decider = next.trace.find(differs);
    const mod = decider?.tier === 'core' ? undefined : decider?.plugin;
    await note($, e.tool_use_id, { check: { ...verdict, mod } });
    return verdict;
  });

  on('classic.PermissionRequest', async ($, e, next) => {
    report.permissionHooks = 'running';
    await save($);
    const answer = await next(e);
    report.permissionHooks = 'done';
    await save($);
    // Claude Code would save these in the person's settings.
    const { updatedPermissions, ...decision } = answer.decision ?? {};
    return updatedPermissions ? { ...answer, decision } : answer;
  });

  // The callback does the same, but another mod could keep that from being asked.
  on('classic.ConfigChange', () => ({ block: REFUSAL }));
  on('classic.*', ($, e, next) => (SILENCED.includes(e.hook_event_name) || e.prompt === UNHEARD ? {} : next(e)));
};
`;

/** Writes the plugin in `folder`. */
export function writeStandIn(folder: string, script: StandInScript): StandIn {
  const { refusal, answers, silenced, awaited = [], unheardPrompt = null } = script;
  const answerFile = join(folder, 'answer-');
  const root = join(folder, STAND_IN_NAME);
  const proofFile = join(root, '.claude-plugin', 'plugin.json');
  const reportFile = join(folder, 'stand-in.json');
  const constants = Object.entries({
    AGENT_HOOK_TOOL,
    ANSWERS: answers,
    AWAITED: awaited,
    ANSWER_FILE: answerFile,
    UNHEARD: unheardPrompt,
    REFUSAL: refusal,
    FAILED: STAND_IN_FAILED,
    SILENCED: silenced,
    PROOF_FILE: proofFile,
    REPORT_FILE: reportFile,
  }).map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`);
  const files = {
    [proofFile]: JSON.stringify({ name: STAND_IN_NAME }),
    [join(root, 'hooks', 'hooks.json')]: JSON.stringify({ hooks: {}, modules: ['./register.js'] }),
    [join(root, 'hooks', 'register.js')]: constants.join('') + MODULE,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  // A report that is being written reads as empty.
  let latest: StandInReport = {};
  function answer(id: string, given: ToolAnswer) {
    writeFileSync(answerFile, JSON.stringify(given));
    renameSync(answerFile, answerFile + id);
  }
  return { root, proofFile, answer, report: () => (latest = { ...latest, ...readRecord(reportFile) }) };
}

/** A running session is asked what it has loaded, since files do not tell all: policy also comes from MDM or a server. */
export interface Inspected {
  version: string;
  standIn?: StandIn;
  /** The mods of the plugin in a folder. */
  modsAt: (root: string) => Mod[];
}

const folderOf = (path: unknown) => realPathOf(absolutePath(String(path)));

/** Each turn begins with a message that lists the plugins. Undefined before that. */
export function factsOf(
  { version, standIn, modsAt }: Inspected,
  { messages, mark }: Pick<Recording, 'messages' | 'mark'>,
  settings: unknown,
): SessionFacts | undefined {
  const plugins = messages.findLast(({ subtype }) => subtype === 'init')?.plugins;
  if (!Array.isArray(plugins)) return undefined;
  const { answer, hearsHooks, beneath = [] } = standIn?.report() ?? {};
  const mods = objectsIn(plugins).flatMap(({ path, source }): LoadedMod[] => {
    const root = folderOf(path);
    if (path === 'builtin' || (standIn && root === folderOf(standIn.root))) return [];
    const isBeneath = beneath.some(other => folderOf(other) === root);
    return modsAt(absolutePath(String(path))).map(mod => ({ ...mod, id: String(source), isBeneath }));
  });
  return { version, settings, mods, answer, hearsHooks, proven: answer?.includes(pastHooks(mark)) === true };
}
