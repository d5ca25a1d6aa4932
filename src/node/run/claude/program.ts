import type { Launch } from '../../../core/configuration/commands/launch';
import { pathWithHome } from '../../../core/paths';
import { ClaudeFailed, lastWords } from '../../../core/running/confirm/claude-failed';
import { jsonObjectIn } from '../../../core/running/dry-run/read-output';
import type { ModelHandler } from '../../../core/spec/handlers';
import { shorten } from '../../../core/wording';
import { absolutePath } from '../../files/paths';
import { thisMachine } from '../../machine';
import { onPath } from '../../programs';
import { runProcess } from '../spawn';

/** How to start the person's Claude Code, given its name or its path. Throws `ClaudeFailed`. */
export function claudeLaunch(program: string, args: string[], env: NodeJS.ProcessEnv): Launch {
  const { home } = thisMachine(env);
  // No shell reads the editor's setting.
  const file = onPath(program.startsWith('~') ? pathWithHome(home, home, program) : program, env);
  if (file) return { file: absolutePath(file), args };
  throw new ClaudeFailed(
    `"${program}" was not found. Install Claude Code, or give its path in "hookwright.claudePath" or with --claude.`,
  );
}

const VERSION_SECONDS = 10;

/** Throws `ClaudeFailed` for a program that is missing, hangs, or is not Claude Code. */
export async function versionOf(
  program: string,
  { cwd, env, signal }: { cwd: string; env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<string> {
  const launch = claudeLaunch(program, ['--version'], env);
  const ran = await runProcess(launch, { cwd, env, stdin: '', timeoutMs: VERSION_SECONDS * 1000, signal });
  if (ran.ending === 'cancelled') throw new ClaudeFailed('Cancelled.');
  if (ran.ending === 'timeout')
    throw new ClaudeFailed(
      `"${program} --version" gave no answer in ${VERSION_SECONDS} seconds, and was ended. See whether it works in a terminal.`,
    );
  const version = /^(\d+\.\d+\.\d+)\S* \(Claude Code\)/m.exec(ran.stdout)?.[1];
  if (!version) {
    const said = lastWords(ran.error ?? (ran.stderr || ran.stdout)) || 'nothing';
    throw new ClaudeFailed(`"${program}" does not seem to be Claude Code. Asked for its version, it said: ${said}`);
  }
  return version;
}

export interface ModelCall {
  /** The name or the path of the person's Claude Code. */
  program: string;
  handler: ModelHandler;
  question: string;
  project: string;
}

const ANSWER_MS = 180_000;
const INSTRUCTION =
  'You evaluate a Claude Code hook. End with one JSON object and nothing after it: {"ok": true} if its condition is met, or {"ok": false, "reason": "…"} if not.';

/** The model's answer as JSON text. Throws an error that says what to do when there is none. */
export async function askModel(
  { program, handler, question, project }: ModelCall,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<string> {
  const args = [
    ...['-p', '--output-format', 'json', '--no-session-persistence', '--strict-mcp-config', '--disable-slash-commands'],
    ...['--settings', '{"disableAllHooks":true}', '--permission-mode', 'dontAsk', '--system-prompt', INSTRUCTION],
    `--model=${handler.model ?? 'haiku'}`,
    `--tools=${handler.type === 'agent' ? 'Read,Grep,Glob' : ''}`,
  ];
  const { ending, error, stdout, stderr } = await runProcess(claudeLaunch(program, args, env), {
    cwd: project,
    env,
    stdin: question,
    timeoutMs: ANSWER_MS,
    signal,
  });
  if (ending !== 'finished')
    throw new Error(error ?? (ending === 'timeout' ? 'The model did not answer in time.' : 'Cancelled.'));

  const { result, is_error } = jsonObjectIn(stdout) ?? {};
  if (typeof result === 'string' && !is_error) return /\{\s*"ok"[^]*\}/.exec(result)?.[0] ?? result;
  const said = typeof result === 'string' ? shorten(result, 300) : lastWords(stderr || stdout);
  const signedOut = /\/login|not logged in|api key|authenticat/i.test(said);
  throw new Error(
    signedOut
      ? `Claude Code is not signed in. Run claude in a terminal, sign in, and ask again. It said: ${said}`
      : `Claude Code gave no answer. ${said}`,
  );
}
