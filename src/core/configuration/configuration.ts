import { isObject, type JsonObject } from '../spec/shape';
import { reachesHooks } from '../spec/reserved-variables';
import { isSwitchedOn, SILENCING_MODES } from '../spec/variables';
import type { Hook, Scope, Source } from './hook';
import { valuesOf, type HookFile } from './hook-file';
import type { Mod } from './mod';
import { permissionsOf, type Permissions } from './permissions';

export interface HttpPolicy {
  /** Absent when any is allowed. */
  urls?: string[];
  envVars?: string[];
}

/** The settings that govern hooks, merged over all settings files. */
export interface Policy {
  /** The file whose `disableAllHooks` is in force. */
  disabledBy?: Source;
  /** The variable that leaves only managed hooks running. */
  silencingMode?: string;
  /** The agent that the session runs as. */
  agent?: string;
  managedOnly: boolean;
  /** `strictPluginOnlyCustomization` covers hooks. */
  pluginOnly: boolean;
  env: Record<string, string>;
  http: HttpPolicy;
  /** Lists outside managed settings do not narrow managed hooks, unless managed settings have such a list too. */
  managedHttp: HttpPolicy;
  permissions: Permissions;
  /** Those of the plugins that load. Claude Code asks before a file in one is changed. */
  pluginFolders: string[];
}

/** All that Claude Code would load in one project. Plain data, so it can cross to another process. */
export interface Configuration {
  project: string;
  hooks: Hook[];
  /** `silencedBy` and `source.condition` hold for these as for hooks. */
  mods: Mod[];
  /** `certain` is false for a file that Hookwright cannot read, and Claude Code perhaps can. */
  ignoredFiles: { source: Source; why: string; line: number; certain: boolean }[];
  policy: Policy;
}

const PRECEDENCE: Scope[] = ['user', 'project', 'local', 'managed'];

/** Settings files in rising order of precedence. The repository's local file outranks the project's. */
export function settingsFiles(files: readonly HookFile[]): HookFile[] {
  return PRECEDENCE.flatMap(scope =>
    files
      .filter(({ source }) => source.format === 'settings' && source.scope === scope)
      .sort((a, b) => Number(!!a.source.repository) - Number(!!b.source.repository)),
  );
}

/** A setting that is an object, merged key by key. */
export function mergedSetting(files: readonly HookFile[], name: string): JsonObject {
  const values = settingsFiles(files).map(file => valuesOf(file)[name]);
  return Object.fromEntries(values.filter(isObject).flatMap(value => Object.entries(value)));
}

export const lastSetting = (files: readonly HookFile[], name: string): unknown =>
  settingsFiles(files)
    .map(file => valuesOf(file)[name])
    .findLast(value => value !== undefined);

/** As Claude Code puts values in an environment: a list is joined with commas. */
export const valuesAsText = (values: unknown): Record<string, string> =>
  Object.fromEntries(Object.entries(isObject(values) ? values : {}).map(([name, value]) => [name, String(value)]));

export function configure(project: string, files: readonly HookFile[]): Configuration {
  const ignoredFiles = files.flatMap(({ source, ignored, problems, locate }) => {
    const fatal = problems.find(problem => problem.drops !== 'entry');
    return ignored && fatal && !source.unread
      ? [{ source, why: ignored, line: locate(fatal.span.start).line, certain: fatal.drops === 'file' }]
      : [];
  });
  return {
    project,
    hooks: files.flatMap(file => file.sites.map(site => site.hook)),
    mods: files.flatMap(({ mods = [], ignored }) => (ignored ? [] : mods)),
    ignoredFiles,
    policy: policyOf(files),
  };
}

export function policyOf(files: readonly HookFile[]): Policy {
  const settings = settingsFiles(files);
  const managed = settings.filter(file => file.source.scope === 'managed');
  const fromManaged = (name: string) => lastSetting(managed, name);
  const merged = (name: string) => {
    const lists = settings.map(file => valuesOf(file)[name]).filter(value => Array.isArray(value));
    return lists.length > 0 ? lists.flat().map(String) : undefined;
  };
  const http = { urls: merged('allowedHttpHookUrls'), envVars: merged('httpHookAllowedEnvVars') };
  const locked = fromManaged('strictPluginOnlyCustomization');
  const [env, agent] = [envOf(files), lastSetting(files, 'agent')];
  return {
    agent: typeof agent === 'string' ? agent : undefined,
    silencingMode: Object.keys(SILENCING_MODES).find(name => isSwitchedOn(env[name])),
    disabledBy: disablingFile(settings)?.source,
    managedOnly: fromManaged('allowManagedHooksOnly') === true,
    pluginOnly: locked === true || (Array.isArray(locked) && locked.includes('hooks')),
    env,
    permissions: permissionsOf(settings),
    pluginFolders: [...new Set(files.flatMap(({ source }) => (source.condition ? [] : (source.plugin?.root ?? []))))],
    http,
    managedHttp: {
      urls: fromManaged('allowedHttpHookUrls') ? http.urls : undefined,
      envVars: fromManaged('httpHookAllowedEnvVars') ? http.envVars : undefined,
    },
  };
}

function envOf(files: readonly HookFile[]): Record<string, string> {
  const fromSettings = settingsFiles(files).flatMap(file => {
    const fromProject = file.source.scope === 'project' || file.source.scope === 'local';
    return Object.entries(valuesAsText(valuesOf(file).env)).filter(([name]) => reachesHooks(name, fromProject));
  });
  return { ...files.find(file => file.startingEnv)?.startingEnv, ...Object.fromEntries(fromSettings) };
}

function disablingFile(settings: HookFile[]): HookFile | undefined {
  const setting = (file: HookFile) => valuesOf(file).disableAllHooks;
  // A project's shared file can switch hooks off, but not back on.
  const deciding = settings.findLast(
    file => setting(file) === true || (setting(file) === false && file.source.scope !== 'project'),
  );
  return deciding && setting(deciding) ? deciding : undefined;
}

const isManaged = (source: Source): boolean => source.scope === 'managed' || source.plugin?.managed === true;

export const httpPolicyFor = (policy: Policy, source: Source): HttpPolicy =>
  isManaged(source) ? policy.managedHttp : policy.http;

/** Why a hook that loads is kept from running by policy. */
export function silencedBy(
  { disabledBy, silencingMode, managedOnly, pluginOnly }: Policy,
  source: Source,
): string | undefined {
  if (silencingMode && source.scope !== 'managed')
    return `Claude Code is in ${SILENCING_MODES[silencingMode]}: ${silencingMode} is set, in the environment or in an "env" setting.`;
  if (disabledBy && (disabledBy.scope === 'managed' || !isManaged(source))) {
    const where = disabledBy.repository ? ` of the repository, in ${disabledBy.repository}` : '';
    return `"disableAllHooks" is true in the ${disabledBy.scope} settings${where}.`;
  }
  if (isManaged(source)) return undefined;
  if (managedOnly) return 'Managed settings allow only managed hooks ("allowManagedHooksOnly").';
  if (pluginOnly && !source.plugin)
    return 'Managed settings allow only plugin hooks ("strictPluginOnlyCustomization").';
  return undefined;
}
