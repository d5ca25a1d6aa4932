import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import { shorten } from '../../../core/wording';
import { runProcess } from '../spawn';
import { claudeLaunch } from './program';

const TIMEOUT_SECONDS = 10;

/** Throws `ClaudeFailed` for a program that is missing, hangs, or is not Claude Code. */
export async function versionOf(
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
  return version;
}
