import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { httpPolicyFor } from '../../core/config/configuration';
import type { Hook } from '../../core/config/hook';
import { notStarted, type Execution } from '../../core/dry-run/execution';
import { workingFolder } from '../../core/dry-run/filters';
import { maskHeaders, requestFor } from '../../core/dry-run/http-request';
import { hookVariables, launchFor } from '../../core/dry-run/launch';
import { questionFor } from '../../core/dry-run/question';
import type { Attempt } from '../../core/dry-run/report';
import { defaultTimeout } from '../../core/spec/events';
import type { CommandHandler, Handler } from '../../core/spec/handlers';
import type { Machine } from '../machine';
import { findShells, lacksInterpreter } from '../programs';
import type { Limits } from './limits';
import { post } from './post';
import type { PlannedRun } from './run-one';
import { runProcess } from './spawn';

/** Claude Code withholds OTEL_*. The rest would be ours: from the editor, or from a session that started us. */
const NOT_INHERITED =
  /^(OTEL_|CLAUDE_PLUGIN_|(CLAUDE_ENV_FILE|CLAUDE_PROJECT_DIR|CLAUDE_EFFORT|ELECTRON_RUN_AS_NODE)$)/;

export const inheritedEnv = ({ env }: Machine): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name)));

/** Starts one handler as Claude Code would, or notes the question that it would ask. */
export async function attempt(hook: Hook, handler: Handler, run: PlannedRun): Promise<Omit<Attempt, 'hook'>> {
  const { event, configuration, request, machine, signal } = run;
  const { policy } = configuration;
  const limits = { timeoutMs: (handler.timeout ?? defaultTimeout(event, handler.type)) * 1000, signal };
  const env = { ...inheritedEnv(machine), ...policy.env, ...request.env };

  if (handler.type === 'command') return runCommand(hook, handler, run, env, limits);
  if (handler.type === 'http') {
    const http = requestFor(handler, httpPolicyFor(policy, hook.source), env);
    const execution =
      'error' in http ? notStarted(http.error) : await post(http, JSON.stringify(request.payload), limits);
    return { started: { headers: maskHeaders(handler.headers ?? {}) }, execution };
  }
  if (!event.handlerTypes.includes(handler.type)) {
    return { started: {}, execution: notStarted(`Claude Code cannot run ${handler.type} hooks on ${event.name}.`) };
  }
  const execution: Execution = { ending: 'unanswered', stdout: '', stderr: '', durationMs: 0 };
  return { started: { question: questionFor(handler, request.payload) }, execution };
}

async function runCommand(
  { source }: Hook,
  handler: CommandHandler,
  { event, configuration: { project }, request: { payload }, machine, scratch }: PlannedRun,
  inherited: NodeJS.ProcessEnv,
  limits: Limits,
): Promise<Omit<Attempt, 'hook'>> {
  const cwd = workingFolder(payload, project);
  const variables = hookVariables(event, source, payload, project, join(scratch, 'session-env.sh'));
  const env = { ...inherited, ...variables };
  const launch = launchFor(handler, source, project, findShells(machine.platform, env));
  if ('error' in launch) return { started: { cwd, variables }, execution: notStarted(launch.error) };

  const started = { shell: launch.shell, cwd, variables };
  if (!launch.shell && lacksInterpreter(launch.file, cwd, env)) {
    return { started, execution: notStarted('With "args" there is no shell, so a script needs a #! first line.') };
  }
  if (source.plugin) mkdirSync(source.plugin.data, { recursive: true });
  return {
    started,
    execution: await runProcess(launch, { cwd, env, stdin: `${JSON.stringify(payload)}\n`, ...limits }),
  };
}
