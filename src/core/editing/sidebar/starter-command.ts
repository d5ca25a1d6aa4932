import { pathArgument, pathProgram } from '../../configuration/commands/variable-path';
import type { CommandHandler } from '../../spec/handlers';
import type { Platform } from '../../spec/platforms';
import { PATH_VARIABLES } from '../../spec/variables';
import type { StarterLanguage } from './starters';

export type StarterCommand = Pick<CommandHandler, 'command' | 'args' | 'shell'>;

/** The fields that start a script, which lies at `path` below the folder in `variable`, on each of the platforms. */
export function starterCommand(
  language: StarterLanguage,
  { variable, path }: { variable: string; path: string },
  platforms: readonly Platform[],
): StarterCommand {
  if (language === 'shell') return { command: pathProgram(variable, path), shell: 'bash' };
  const isFilledIn = variable in PATH_VARIABLES;
  if (language === 'powershell') {
    const script = pathArgument(isFilledIn || variable === 'HOME' ? variable : `env:${variable}`, path);
    return { command: `& ${script}`, shell: 'powershell' };
  }
  // No name for Python is sure everywhere: macOS has only python3, and Windows often only python.
  const python = platforms.every(platform => platform === 'windows') ? 'python' : 'python3';
  const program = language === 'python' ? python : 'node';
  if (isFilledIn) return { command: program, args: [`\${${variable}}/${path}`] };
  // PowerShell has a $HOME of its own, but does not take other variables from the environment.
  return { command: `${program} ${pathArgument(variable, path)}`, ...(variable !== 'HOME' && { shell: 'bash' }) };
}
