import { ClaudeFailed } from '../../../core/rehearsal/claude-failed';
import { shorten } from '../../../core/wording';
import { runProcess } from '../spawn';
import { claudeLaunch } from './program';

/** The barrier's tests ran on this version. A later one has to show in each session that it still calls back. */
const OLDEST = '2.1.358';
const NEXT_MAJOR = '3';
const TIMEOUT_SECONDS = 10;

const isBefore = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true }) < 0;

/** Throws `ClaudeFailed` for a program that is missing, hangs, or cannot be trusted to hold a call back. */
export async function vouchedVersion(
  program: string,
  { cwd, env, signal }: { cwd: string; env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<string> {
  const launch = claudeLaunch(program, ['--version'], env);
  const ran = await runProcess(launch, { cwd, env, stdin: '', timeoutMs: TIMEOUT_SECONDS * 1000, signal });
  if (ran.ending === 'cancelled') throw new ClaudeFailed('Cancelled.');
  if (ran.ending === 'timeout')
    throw new ClaudeFailed(
      `"${program} --version" gave no answer in ${TIMEOUT_SECONDS} seconds, and was ended. See whether it works in a terminal.`,
    );
  const version = /^(\d+\.\d+\.\d+)\S* \(Claude Code\)/m.exec(ran.stdout)?.[1];
  if (!version) {
    const said = shorten(ran.error ?? (ran.stderr || ran.stdout), 200) || 'nothing';
    throw new ClaudeFailed(`"${program}" does not seem to be Claude Code. Asked for its version, it said: ${said}`);
  }
  const doubt = `Hookwright cannot be sure that it would hold the tool call back, so nothing was run.`;
  if (isBefore(version, OLDEST))
    throw new ClaudeFailed(`Claude Code ${version} is too old: ${doubt} Update it to ${OLDEST} or later.`);
  if (!isBefore(version, NEXT_MAJOR))
    throw new ClaudeFailed(`Claude Code ${version} is too new: ${doubt} Update Hookwright.`);
  return version;
}
