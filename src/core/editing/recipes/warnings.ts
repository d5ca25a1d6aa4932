import { basename } from 'pathe';
import { silencedBy, type Configuration } from '../../configuration/configuration';
import { pathFrom } from '../../paths';
import { BUILTINS } from '../../configuration/commands/builtins';
import { readCommandLine } from '../../configuration/commands/command-line';
import { quote } from '../../wording';
import { settingsOf } from './install';
import type { Blueprint, Warning } from './recipe';

/** Why a hook that is written without a fault would still do nothing. */
export function whyIdle(blueprint: Blueprint, { project, policy, ignoredFiles }: Configuration): Warning | undefined {
  const path = pathFrom(project, settingsOf(blueprint));
  const ignored = ignoredFiles.find(({ source }) => source.path === path);
  if (ignored)
    return { problem: `Claude Code will not run this hook until ${basename(path)} is fixed.`, detail: ignored.why };
  const silenced = silencedBy(policy, { path, scope: blueprint.personal ? 'local' : 'project', format: 'settings' });
  return silenced
    ? { problem: 'Claude Code will not run this hook while hooks are off.', detail: silenced }
    : undefined;
}

/** The programs that a command needs. One that it tests for, or whose name is worked out, is left alone. */
function programsOf(command: string): string[] {
  const { calls, defined } = readCommandLine(command);
  const names = calls.flatMap(({ words, guarded }) => (guarded ? [] : (words[0]?.text ?? [])));
  if (defined.has('PATH') || names.some(name => ['.', 'source'].includes(name))) return [];
  const plainName = names.includes('cd') ? /^[\w.+-]+$/ : /^[\w@./+-]+$/;
  return names.filter(name => plainName.test(name) && !BUILTINS.has(name) && !defined.has(name));
}

export function missingPrograms({ runs = [] }: Blueprint, isFound: (program: string) => boolean): Warning[] {
  return [...new Set(runs.flatMap(programsOf))]
    .filter(program => !isFound(program))
    .map(program => ({
      problem: `${quote(program)} was not found, so the hook would fail.`,
      detail: 'Install it in the project or on PATH, or name another command.',
    }));
}
