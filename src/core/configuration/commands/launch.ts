import { folderOf } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import type { CommandHandler } from '../../spec/handlers';
import { own, valueAt, type JsonObject } from '../../spec/shape';
import { SESSION_VARIABLES } from '../../spec/variables';
import type { Source } from '../hook';
import { singleQuoted } from './quoting';

export interface Shells {
  platform: string;
  /** Paths, where installed. */
  gitBash?: string;
  powershell?: string;
  /** CLAUDE_CODE_SHELL_PREFIX. */
  prefix?: string;
  /** CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY. */
  respectsPolicy?: string;
}

export interface Launch {
  file: string;
  args: string[];
  /** What interprets the command. Absent in exec form. */
  shell?: string;
}

/** The variables that `${…}` can name in exec form, and that every command gets in its environment. */
export function pathVariables({ plugin, scope, path, skillCopy }: Source, project: string): Record<string, string> {
  const variables = { CLAUDE_PROJECT_DIR: project };
  if (plugin) return { ...variables, CLAUDE_PLUGIN_ROOT: plugin.root, CLAUDE_PLUGIN_DATA: plugin.data };
  return scope === 'skill' ? { ...variables, CLAUDE_PLUGIN_ROOT: skillCopy ?? folderOf(path) } : variables;
}

/** What Claude Code adds to a command's environment. It outranks the `env` setting. */
export function hookVariables(
  event: EventSpec,
  source: Source,
  payload: JsonObject,
  project: string,
  envFile: string,
): Record<string, string> {
  const options = Object.entries(source.plugin?.options ?? {});
  const variables = {
    ...SESSION_VARIABLES,
    CLAUDE_CODE_SESSION_ID: payload.session_id,
    CLAUDE_EFFORT: valueAt(payload, 'effort.level'),
    CLAUDE_ENV_FILE: event.envFile && envFile,
    ...pathVariables(source, project),
    ...Object.fromEntries(
      options.map(([key, value]) => [`CLAUDE_PLUGIN_OPTION_${key.replace(/\W/g, '_').toUpperCase()}`, value]),
    ),
  };
  return Object.fromEntries(
    Object.entries(variables).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  );
}

const OPTION = /\$\{user_config\.([^}]+)\}/g;

/** All before the prefix's last option is taken for one program, which gets the command as one argument. */
export function commandPrefix(prefix: string): string {
  const end = prefix.includes(' -') ? prefix.lastIndexOf(' -') : prefix.length;
  return `${singleQuoted(prefix.slice(0, end))}${prefix.slice(end)}`;
}

/** By itself, PowerShell exits 1 when a script or a program exits 2. Claude Code adds this line to every command. */
const PASS_ON_EXIT_2 = '; if (-not $?) { if ($LASTEXITCODE -eq 2) { exit 2 } }';

function inPowerShell(command: string, { powershell, respectsPolicy = '' }: Shells): Launch | { error: string } {
  if (!powershell) return { error: 'This hook needs PowerShell, which is not on PATH.' };
  const script = command.replace(/\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\}/g, '${env:$1}');
  const policy = /^(1|true|yes|on)$/i.test(respectsPolicy) ? [] : ['-ExecutionPolicy', 'Bypass'];
  const args = ['-NoProfile', '-NonInteractive', ...policy, '-Command', `${script}\n${PASS_ON_EXIT_2}`];
  return { file: powershell, args, shell: powershell };
}

/** Windows starts these only through cmd.exe. */
export const isBatchFile = (file: string): boolean => /\.(cmd|bat)[.\s]*$/i.test(file);

/** The process that Claude Code would start, or why it would start none. */
export function launchFor(
  handler: CommandHandler,
  source: Source,
  project: string,
  shells: Shells,
): Launch | { error: string } {
  const { command, args } = handler;
  const windows = shells.platform === 'win32';
  const variables = pathVariables(source, project);
  const options = source.plugin
    ? Array.from([command, ...(args ?? [])].join(' ').matchAll(OPTION), match => match[1] ?? '')
    : [];

  const foreign = ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA'].find(
    name => !variables[name] && [command, ...(args ?? [])].some(word => word.includes(`\${${name}}`)),
  );
  if (foreign) return { error: `\${${foreign}} exists only in the hooks of a plugin.` };

  if (args) {
    const unset = options.find(key => own(source.plugin?.options ?? {}, key) === undefined);
    if (unset) return { error: `The plugin option "${unset}" is not set.` };
    const fill = (word: string) =>
      word.replace(
        /\$\{(user_config\.)?([^}]+)\}/g,
        (whole, option, name: string) => own((option ? source.plugin?.options : variables) ?? {}, name) ?? whole,
      );
    const file = fill(command);
    if (windows && isBatchFile(file))
      return { error: 'With "args" there is no shell, and Windows needs one for a .cmd or .bat file.' };
    return { file, args: args.map(fill) };
  }
  if (options.length > 0) return { error: '${user_config.*} works only in exec form: add "args" to the hook.' };

  if (handler.shell === 'powershell' || (windows && !handler.shell && !shells.gitBash))
    return inPowerShell(command, shells);
  const shell = windows ? shells.gitBash : '/bin/sh';
  const line = shells.prefix ? `${commandPrefix(shells.prefix)} ${singleQuoted(command)}` : command;
  return shell
    ? { file: shell, args: ['-c', line], shell }
    : { error: 'This hook needs Git Bash, which is not installed.' };
}
