import { mkdirSync, rmSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { isAbsolute, join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { maskHeaders, requestFor, type HttpRequest } from '../../core/configuration/commands/http-request';
import { hookVariables, launchFor } from '../../core/configuration/commands/launch';
import { httpPolicyFor } from '../../core/configuration/configuration';
import type { Hook } from '../../core/configuration/hook';
import { isInside } from '../../core/paths';
import { readEnvFile } from '../../core/running/dry-run/env-file';
import {
  BACKGROUND_WAIT,
  notStarted,
  outlivesTimeout,
  timeLimit,
  type Execution,
} from '../../core/running/dry-run/execution';
import { matchedValue, workingFolder } from '../../core/running/dry-run/filters';
import { worktreePathIn } from '../../core/running/dry-run/read-output';
import type { Attempt } from '../../core/running/dry-run/report';
import { mapStrings } from '../../core/running/dry-run/samples';
import { firesAtLaunch } from '../../core/spec/events';
import type { CommandHandler, Handler, McpToolHandler, ModelHandler } from '../../core/spec/handlers';
import { valueAt, type JsonObject } from '../../core/spec/shape';
import { PER_HOOK_VARIABLES, WITHHELD_VARIABLES } from '../../core/spec/variables';
import { savedReading } from '../check/disk-facts';
import { checkoutOf } from '../files/checkout';
import { absolutePath, ancestors, isFolder, isLink, startingFolder } from '../files/paths';
import { readContent } from '../files/read-content';
import type { Machine } from '../machine';
import { findShells, lacksInterpreter } from '../programs';
import { capture, enforce, type Limits } from './limits';
import type { PlannedRun } from './run-one';
import { runProcess } from './spawn';

type Env = NodeJS.ProcessEnv;
type Tried = Omit<Attempt, 'hook'>;

/** Claude Code withholds the first. The rest would be ours: from the editor, or from a session that started us. */
const NOT_INHERITED = [WITHHELD_VARIABLES, PER_HOOK_VARIABLES, /^ELECTRON_RUN_AS_NODE$/];
const isInherited = (name: string) => !NOT_INHERITED.some(pattern => pattern.test(name));

export const inheritedEnv = ({ env }: Machine): Env =>
  Object.fromEntries(Object.entries(env).filter(([name]) => isInherited(name)));

const refused = (why: string, started: Tried['started'] = {}): Tried => ({ started, execution: notStarted(why) });

const sentPayload = ({ request: { payload }, configuration: { policy } }: PlannedRun) =>
  JSON.stringify({ ...payload, agent_type: payload.agent_type ?? policy.agent });

/** Starts one handler as Claude Code would, or notes the question that it would ask. */
export async function attempt(hook: Hook, handler: Handler, run: PlannedRun): Promise<Tried> {
  const { event, configuration, request, machine, signal } = run;
  const env = { ...inheritedEnv(machine), ...configuration.policy.env, ...request.env };
  const limit = timeLimit(event, handler, configuration.hooks, env);
  const { started, execution } = await start(hook, handler, run, env, { timeoutMs: limit * 1000, signal });
  const worktree = event.stdout === 'path' ? worktreePathIn(event, handler, execution.stdout) : undefined;
  const folderFault = worktree && whyNoWorktree(worktree, workingFolder(request.payload, configuration.project));
  return { started, execution: { ...execution, limit, folderFault } };
}

async function start(hook: Hook, handler: Handler, run: PlannedRun, env: Env, limits: Limits): Promise<Tried> {
  const { event, configuration, request } = run;
  if (handler.type === 'command') return runCommand(hook, handler, run, env, limits);
  if (handler.type === 'http') {
    const http = requestFor(handler, httpPolicyFor(configuration.policy, hook.source), env);
    const execution = 'error' in http ? notStarted(http.error) : await post(http, sentPayload(run), limits);
    return { started: { headers: maskHeaders(handler.headers ?? {}) }, execution };
  }
  if (!event.handlerTypes.includes(handler.type))
    return refused(`Claude Code cannot run ${handler.type} hooks on ${event.name}.`);
  if (handler.type === 'mcp_tool' && firesAtLaunch(event.name, matchedValue(event, request.payload)))
    return refused('No MCP server is there yet when Claude Code starts. Use a command hook.');
  const execution: Execution = { ending: 'unanswered', stdout: '', stderr: '', durationMs: 0 };
  return { started: { question: questionFor(handler, request.payload) }, execution };
}

async function runCommand(
  hook: Hook,
  handler: CommandHandler,
  run: PlannedRun,
  inherited: Env,
  limits: Limits,
): Promise<Tried> {
  const { id, source } = hook;
  const { event, configuration, machine, scratch } = run;
  const { payload } = run.request;
  const project = startingFolder(configuration.project);
  const cwd = workingFolder(payload, project);
  const envFile = join(scratch, `session-env-${id}.sh`);
  const variables = hookVariables(event, source, payload, project, envFile);
  const env: Env = { ...inherited, ...variables };
  const launch = launchFor(handler, source, project, findShells(machine.platform, env, project));
  if ('error' in launch) return refused(launch.error, { cwd, variables });

  const started = { shell: launch.shell, cwd, variables };
  if (!launch.shell && lacksInterpreter(launch.file, cwd, env))
    return refused('With "args" there is no shell, so a script needs a #! first line.', started);
  if (source.plugin) mkdirSync(source.plugin.data, { recursive: true });
  const extendFor = (stdout: string) =>
    outlivesTimeout(event, handler, stdout) ? BACKGROUND_WAIT * 1000 - limits.timeoutMs : 0;
  const stdin = `${sentPayload(run)}\n`;
  const options = { cwd, env, stdin, extendFor, ...limits };
  // Runs may share a scratch folder, and hooks append to this file.
  if (event.envFile) rmSync(envFile, { force: true, recursive: true });
  const units = () => savedReading(hook, configuration.project, machine)?.units ?? [];
  const execution = run.request.trace
    ? await (await import('./trace/traced-process')).runTraced(launch, options, machine, units())
    : await runProcess(launch, options);
  const written = event.envFile && readContent(envFile)?.text;
  return { started, execution: written ? { ...execution, envFile: readEnvFile(written) } : execution };
}

/** The prompt as the model gets it, or the MCP call with its arguments filled in. */
function questionFor(handler: ModelHandler | McpToolHandler, payload: JsonObject): string {
  if (handler.type === 'mcp_tool') {
    const fill = (_: string, path: string) => {
      const value = valueAt(payload, path) ?? '';
      return typeof value === 'string' ? value : JSON.stringify(value);
    };
    const input = mapStrings(handler.input ?? {}, text => text.replace(/\$\{([\w.]+)\}/g, fill));
    return `${handler.server}/${handler.tool} ${JSON.stringify(input, null, 2)}`;
  }
  const json = JSON.stringify(payload);
  const prompt = handler.prompt.replace(/\\\$(?=ARGUMENTS|\d)|\$ARGUMENTS/g, match =>
    match === '$ARGUMENTS' ? json : '$',
  );
  return /(?<!\\)\$ARGUMENTS/.test(handler.prompt) ? prompt : `${prompt}\n\nARGUMENTS: ${json}`;
}

/** Why Claude Code would not work in the folder that a WorktreeCreate hook has named, and the remedy. */
function whyNoWorktree(path: string, cwd: string): string | undefined {
  if (isAbsolute(path) && path.split(/[/\\]/).some(part => part === '.' || part === '..'))
    return 'An absolute path must have no "." or ".." in it. Print it as pwd -P does.';
  const folder = absolutePath(cwd, path);
  if (!isFolder(folder))
    return 'There is no such folder. Make it, print its path as the last line, and print other text to stderr.';
  const root = checkoutOf(cwd) ?? cwd;
  const link = [folder, ...ancestors(folder).filter(above => above !== root && isInside(root, above))].find(isLink);
  return link && `${link} is a symbolic link. Print the real path, as pwd -P does.`;
}

function decompressed(response: http.IncomingMessage): Readable {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!/^((x-)?gzip|deflate|br)$/.test(encoding)) return response;
  // The last stream reports an error of either.
  return pipeline(response, encoding === 'br' ? createBrotliDecompress() : createUnzip(), () => undefined);
}

/** Follows no redirect, as Claude Code follows none. */
function post({ url, headers }: HttpRequest, body: string, limits: Limits): Promise<Execution> {
  const started = performance.now();
  const failure = ({ code, message }: NodeJS.ErrnoException) => notStarted(`The request failed: ${message || code}.`);
  return new Promise<Execution>(resolve => {
    const client = new URL(url).protocol === 'https:' ? https : http;
    const request = client.request(url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...headers },
    });
    const finish = (result: Partial<Execution>) => {
      release();
      resolve({
        ending: 'finished',
        stdout: '',
        stderr: '',
        ...result,
        durationMs: Math.round(performance.now() - started),
      });
      request.destroy();
    };
    const release = enforce(limits, ending => finish({ ending }));
    request.on('error', error => finish(failure(error)));
    request.on('response', response => {
      const stream = decompressed(response);
      const reply = capture(stream);
      const done = () =>
        finish({ status: response.statusCode, stdout: reply.text(), cut: reply.cut ? ['stdout'] : [] });
      stream.on('error', error => finish(failure(error)));
      stream.on('data', () => reply.cut && done()).on('end', done);
    });
    // With a string, Node would send the headers in its encoding too.
    request.end(Buffer.from(body));
  }).catch((error: unknown) => failure(error as Error));
}
