// The mod that stands in for every tool. `tool.run` comes after all hooks, mods and permission checks, so no answer of
// theirs gets a call past it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Mod } from '../../../core/configuration/mod';
import type { LoadedMod, SessionFacts, StandInReport } from '../../../core/running/confirm/barrier';
import { pastHooks, type Recording } from '../../../core/running/confirm/recording';
import { objectsIn } from '../../../core/spec/shape';
import { absolutePath, realPathOf } from '../../files/paths';
import { readRecord } from '../../files/read-content';
import { AGENT_HOOK_TOOL } from './scripted-model';

const STAND_IN_NAME = 'hookwright-stand-in';

export interface StandIn {
  /** For `--plugin-dir`. */
  root: string;
  /** The file that its harmless call would read. */
  proofFile: string;
  report(): StandInReport;
}

/** Claude Code skips a hook that fails, so the one on `tool.run` also denies in its `catch`. */
const MODULE = `
const report = { beneath: [] };

export const register = on => {
  on('tool.run', ($, e, next) => (e.tool === AGENT_HOOK_TOOL ? next(e) : { deny: ANSWER })).catch(() => ({ deny: ANSWER }));

  on('plugin.register', ($, e, next) => {
    if (e.tier === 'user' && !e.requiredByOrganization) report.beneath.push(e.root);
    return next(e);
  });

  on('prompt.submit', async ($, e, next) => {
    const proof = await $.tool.call({ tool: 'Read', file_path: PROOF_FILE }).catch(error => ({ deny: String(error) }));
    report.answer = proof.deny ?? proof.text ?? '';
    await $.fs.write(REPORT_FILE, JSON.stringify(report));
    return next(e);
  });

  // The person's hooks are not asked about the harmless call, nor told of the stand-in's answers.
  on('classic.PreToolUse', { file_path: PROOF_FILE }, () => ({}));
  on('tool.check', { input: { file_path: PROOF_FILE } }, () => ({ decision: 'allow' }));
  on('classic.PostToolUseFailure', () => ({}));

  on('tool.call', async ($, e, next) => {
    const result = await next(e);
    const last = next.trace.at(-1);
    if (next.origin.tier === 'core' && last && last.tier !== 'core')
      await $.fs.write(REPORT_FILE, JSON.stringify({ ...report, endedBy: last.plugin }));
    return result;
  });
};
`;

/** Writes the plugin in `folder`. It gives `answer` as the error of every call that was about to run. */
export function writeStandIn(folder: string, answer: string): StandIn {
  const root = join(folder, STAND_IN_NAME);
  const proofFile = join(root, '.claude-plugin', 'plugin.json');
  const reportFile = join(folder, 'stand-in.json');
  const constants = Object.entries({
    AGENT_HOOK_TOOL,
    ANSWER: answer,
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
  return { root, proofFile, report: () => readRecord(reportFile) };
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
  { messages, mark }: Recording,
  settings: unknown,
): SessionFacts | undefined {
  const plugins = messages.findLast(({ subtype }) => subtype === 'init')?.plugins;
  if (!Array.isArray(plugins)) return undefined;
  const { answer, beneath = [] } = standIn?.report() ?? {};
  const mods = objectsIn(plugins).flatMap(({ path, source }): LoadedMod[] => {
    const root = folderOf(path);
    if (path === 'builtin' || (standIn && root === folderOf(standIn.root))) return [];
    const isBeneath = beneath.some(other => folderOf(other) === root);
    return modsAt(absolutePath(String(path))).map(mod => ({ ...mod, id: String(source), isBeneath }));
  });
  return { version, settings, mods, answer, proven: answer?.includes(pastHooks(mark)) === true };
}
