// Claude Code gets no variable that holds an address. Hooks may need one, so its shell prefix gives them back.
import { scriptsOf } from '../../../core/configuration/commands/invocations';
import { commandPrefix } from '../../../core/configuration/commands/launch';
import { singleQuoted } from '../../../core/configuration/commands/quoting';
import { valuesAsText, settingsFiles } from '../../../core/configuration/configuration';
import { handlerText, hookName, type Hook } from '../../../core/configuration/hook';
import { valuesOf } from '../../../core/configuration/hook-file';
import { addressesIn } from '../../../core/running/confirm/addresses';
import { WITHHELD_VARIABLES } from '../../../core/spec/variables';
import { readContent } from '../../files/read-content';
import { globalConfig } from '../../files/session-start';
import { inheritedEnv } from '../attempt';
import type { PlannedRun } from '../run-one';
import { withoutProviders } from './environment';
import type { Loading } from './loading';

export interface Withholding {
  /** The variables that hooks would have had, and that Claude Code does not get. */
  names: string[];
  /** For its environment and its settings. */
  overrides: Record<string, string>;
  /** For its environment alone. */
  forHooks: Record<string, string>;
}

const PREFIX = 'CLAUDE_CODE_SHELL_PREFIX';
const SCRIPT = 'HOOKWRIGHT_START_HOOK';
const SHELL_NAME = /^[a-z_]\w*$/i;

/** Each set of variables that Claude Code applies, in rising order of precedence. */
function layersOf({ machine, configuration, request }: PlannedRun, { files }: Loading): NodeJS.ProcessEnv[] {
  const inSettings = settingsFiles(files).map(file => valuesAsText(valuesOf(file).env));
  return [
    inheritedEnv(machine),
    valuesAsText(globalConfig(machine).env),
    configuration.policy.env,
    ...inSettings,
    request.env ?? {},
  ];
}

export function withholdingFor(run: PlannedRun, loading: Loading): Withholding {
  const layers = layersOf(run, loading);
  const addresses = addressesIn(...layers);
  const blanks = Object.fromEntries(addresses.map(name => [name, '']));
  const usual = withoutProviders(Object.fromEntries(layers.flatMap(layer => Object.entries(layer))));
  const names = addresses.filter(name => usual[name] && !WITHHELD_VARIABLES.test(name));
  if (names.length === 0 || run.machine.platform === 'win32') return { names, overrides: blanks, forHooks: {} };

  const ownPrefix = usual[PREFIX];
  const restored = [...names, ...(ownPrefix ? [PREFIX] : [])].filter(name => SHELL_NAME.test(name));
  const script = [
    `unset ${SCRIPT} ${PREFIX}`,
    ...restored.map(name => `export ${name}=${singleQuoted(usual[name] ?? '')}`),
    `exec ${ownPrefix ? commandPrefix(ownPrefix) : '/bin/sh -c'} "$1"`,
  ];
  // Claude Code puts the hook's command after this, as one argument.
  const overrides = { ...blanks, [PREFIX]: `/bin/sh -c "\${${SCRIPT}:?}" sh` };
  return { names, overrides, forHooks: { [SCRIPT]: script.join('\n') } };
}

/** Claude Code uses its prefix for commands in shell form alone. */
export function goesWithout({ handler }: Hook, { machine }: PlannedRun): boolean {
  if (handler?.type !== 'command') return handler?.type === 'http';
  return !!handler.args || handler.shell === 'powershell' || machine.platform === 'win32';
}

/** Why one of these hooks would not run as it usually does. */
export function whyDeprived(hooks: Hook[], run: PlannedRun, { names }: Withholding): string | undefined {
  const places = { project: run.configuration.project, home: run.machine.home };
  for (const hook of hooks.filter(other => goesWithout(other, run))) {
    const scripts = scriptsOf(hook, places).map(({ path }) => readContent(path)?.text);
    const headers = hook.handler?.type === 'http' ? Object.values(hook.handler.headers ?? {}) : [];
    const words = new Set([handlerText(hook.written), ...headers, ...scripts].join('\n').split(/\W+/));
    const needed = names.find(name => words.has(name));
    if (needed)
      return `${hookName(hook)} uses ${needed}, an address that Claude Code must not get and that cannot be passed to this kind of hook any other way.`;
  }
  return undefined;
}
