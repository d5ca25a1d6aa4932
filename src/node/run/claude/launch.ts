// The command line, the settings and the environment of Confirm's Claude Code.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch } from '../../../core/configuration/commands/launch';
import { mergedSetting } from '../../../core/configuration/configuration';
import type { StagedCall } from '../../../core/running/confirm/staged-call';
import { pluginsFolder } from '../../files/installed-plugins';
import { knownMarketplaces, readPluginList } from '../../files/marketplaces';
import { inheritedEnv } from '../attempt';
import type { PlannedRun } from '../run-one';
import { STREAMING } from './channel';
import { isolatingEnv, NO_CREDENTIAL_HELPERS, withoutProviders } from './environment';
import type { Loading } from './loading';
import { claudeLaunch } from './program';
import type { StandIn } from './stand-in';
import type { Withholding } from './withholding';

const FLAGS = [
  ...STREAMING,
  ...['--include-hook-events', '--strict-mcp-config', '--no-chrome'],
  ...['--permission-prompt-tool', 'stdio'],
];

export interface Setting {
  program: string;
  run: PlannedRun;
  /** What the session's tools need. */
  call?: Pick<StagedCall, 'args' | 'env'>;
  sessionId?: string;
  /** Only in a throw-away home. */
  keepsTranscript?: boolean;
  loading: Loading;
  withholding: Withholding;
  standIn?: StandIn;
  /** For the session's own files. */
  folder: string;
}

export function launchOf(setting: Setting, port: number): Launch & { env: NodeJS.ProcessEnv } {
  const { program, run, call, loading, withholding, standIn, folder } = setting;
  const { machine, configuration, request } = run;
  const inherited = inheritedEnv(machine);
  const ours = {
    ...withholding.overrides,
    ...call?.env,
    ...isolatingEnv(port, { ...inherited, ...configuration.policy.env, ...request.env }),
  };
  const copiedEnv = loading.onlyCopies ? configuration.policy.env : {};
  const groupsOn = (event: string) =>
    loading.copies.flatMap(hook => (hook.event === event ? { matcher: hook.matcher, hooks: [hook.written] } : []));
  const settings = {
    ...NO_CREDENTIAL_HELPERS,
    extraKnownMarketplaces: marketplacesLeftUnfetched(setting),
    hooks: Object.fromEntries(loading.copies.map(({ event }) => [event, groupsOn(event)])),
    // In --settings, these outrank the env setting of the person's own files.
    env: { ...withoutProviders({ ...copiedEnv, ...request.env }), ...ours },
  };
  const settingsFile = join(folder, 'settings.json');
  writeFileSync(settingsFile, JSON.stringify(settings));

  const mode = request.payload.permission_mode;
  const args = [
    ...FLAGS,
    ...(setting.sessionId ? [`--session-id=${setting.sessionId}`] : []),
    ...(setting.keepsTranscript ? [] : ['--no-session-persistence']),
    ...['--settings', settingsFile, `--permission-mode=${typeof mode === 'string' ? mode : 'default'}`],
    // The first mod to load is the outermost of its tier.
    ...(standIn ? [`--plugin-dir=${standIn.root}`] : []),
    ...loading.args,
    ...(call?.args ?? []),
  ];
  const env = { ...withoutProviders({ ...inherited, ...request.env }), ...ours, ...withholding.forHooks };
  return { ...claudeLaunch(program, args, inherited), env };
}

/** On starting, Claude Code fetches each remote marketplace of the settings that it lacks. These lead it to nothing instead. */
function marketplacesLeftUnfetched({ run, loading: { files }, folder }: Setting) {
  const known = readPluginList(join(pluginsFolder(run.machine, files), 'known_marketplaces.json'));
  const atHand = knownMarketplaces(known, files);
  const lacking = Object.keys(mergedSetting(files, 'extraKnownMarketplaces')).filter(name => !(name in atHand));
  return Object.fromEntries(
    lacking.map(name => [name, { source: { source: 'directory', path: join(folder, 'none') } }]),
  );
}
