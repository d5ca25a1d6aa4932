// The command line, the settings and the environment of Confirm's Claude Code.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Launch } from '../../../core/configuration/commands/launch';
import { mergedSetting } from '../../../core/configuration/configuration';
import type { Scene } from '../../../core/running/confirm/scene';
import { pluginsFolder } from '../../files/installed-plugins';
import { readRecord } from '../../files/read-content';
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
  ...['--include-hook-events', '--no-session-persistence', '--strict-mcp-config', '--no-chrome'],
  ...['--permission-prompt-tool', 'stdio'],
];

export interface Setting {
  program: string;
  run: PlannedRun;
  scene: Scene;
  loading: Loading;
  withholding: Withholding;
  standIn?: StandIn;
  /** For the session's own files. */
  folder: string;
}

export function launchOf(setting: Setting, port: number): Launch & { env: NodeJS.ProcessEnv } {
  const { program, run, scene, loading, withholding, standIn, folder } = setting;
  const { machine, configuration, request } = run;
  const { call } = scene;
  const inherited = inheritedEnv(machine);
  const ours = {
    ...withholding.overrides,
    ...call?.env,
    ...isolatingEnv(port, { ...inherited, ...configuration.policy.env, ...request.env }),
  };
  const copiedEnv = loading.onlyCopies ? configuration.policy.env : {};
  const settings = {
    ...NO_CREDENTIAL_HELPERS,
    extraKnownMarketplaces: marketplacesLeftUnfetched(setting),
    // A file counts as read only where Claude may read it.
    permissions: call?.changes && { additionalDirectories: [dirname(call.changes)] },
    hooks: { [request.event]: loading.copies.map(({ matcher, written }) => ({ matcher, hooks: [written] })) },
    // In --settings, these outrank the env setting of the person's own files.
    env: { ...withoutProviders({ ...copiedEnv, ...request.env }), ...ours },
  };
  const settingsFile = join(folder, 'settings.json');
  writeFileSync(settingsFile, JSON.stringify(settings));

  const mode = request.payload.permission_mode;
  const args = [
    ...FLAGS,
    ...['--settings', settingsFile, `--permission-mode=${typeof mode === 'string' ? mode : 'default'}`],
    // The first mod to load is the outermost of its tier.
    ...(standIn ? [`--plugin-dir=${standIn.root}`] : []),
    ...loading.args,
    ...(call?.args ?? []),
  ];
  const env = { ...withoutProviders({ ...inherited, ...request.env }), ...ours, ...withholding.forHooks };
  return { ...claudeLaunch(program, args, inherited), env };
}

/** On starting, Claude Code fetches each marketplace of the settings that it lacks. These lead it to nothing instead. */
function marketplacesLeftUnfetched({ run, loading: { files }, folder }: Setting) {
  const known = readRecord(join(pluginsFolder(run.machine, files), 'known_marketplaces.json'));
  const lacking = Object.keys(mergedSetting(files, 'extraKnownMarketplaces')).filter(name => !(name in known));
  return Object.fromEntries(
    lacking.map(name => [name, { source: { source: 'directory', path: join(folder, 'none') } }]),
  );
}
