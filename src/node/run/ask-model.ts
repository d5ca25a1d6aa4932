import { jsonObjectIn } from '../../core/running/dry-run/read-output';
import type { ModelHandler } from '../../core/spec/handlers';
import { shorten } from '../../core/wording';
import { claudeLaunch } from './claude/program';
import { runProcess } from './spawn';

export interface ModelCall {
  /** The name or the path of the person's Claude Code. */
  program: string;
  handler: ModelHandler;
  question: string;
  project: string;
}

const TIMEOUT_MS = 180_000;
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
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  if (ending !== 'finished')
    throw new Error(error ?? (ending === 'timeout' ? 'The model did not answer in time.' : 'Cancelled.'));

  const { result, is_error } = jsonObjectIn(stdout) ?? {};
  if (typeof result === 'string' && !is_error) return /\{\s*"ok"[^]*\}/.exec(result)?.[0] ?? result;
  const said = shorten(typeof result === 'string' ? result : stderr || stdout, 300);
  const signedOut = /\/login|not logged in|api key|authenticat/i.test(said);
  throw new Error(
    signedOut
      ? `Claude Code is not signed in. Run claude in a terminal, sign in, and ask again. It said: ${said}`
      : `Claude Code gave no answer. ${said}`,
  );
}
