import { basename } from 'pathe';
import type { ParsedScript, WordPart } from 'unbash';
import { wrapperNamed } from '../../spec/wrappers';

/** Besides wrappers, what may run its arguments, so that its name says nothing about what runs. */
const RUNS_ARGUMENTS = new Set(
  [
    'sh bash zsh dash ksh fish csh tcsh ash busybox pwsh powershell cmd',
    'python node nodejs deno bun ruby perl php lua awk gawk mawk find expect',
    'su runuser chroot setpriv parallel unbuffer caffeinate tmux screen',
    'eval source . : trap test printf read mapfile readarray getopts hash alias set unset shift let',
    'export declare typeset local readonly wait jobs fc enable bind complete compgen exit return',
  ].flatMap(names => names.split(' ')),
);

/**
 * The programs in a lone command whose arguments hold `$VAR` or `$(…)`, such as `rm $file`.
 * Undefined for any other script: there Claude Code trusts not even the names.
 */
export function programsAroundExpansions(script: ParsedScript): string[] | undefined {
  const programs: string[] = [];
  let expansions = 0;

  const isPlainCommand = (inner: ParsedScript | undefined): boolean => {
    const command = inner?.commands.length === 1 && !inner.errors?.length ? inner.commands[0]?.command : undefined;
    if (command?.type !== 'Command' || !command.name || command.prefix.length || command.redirects.length) return false;
    const name = command.name.text;
    if (!/^[\w./+-]+$/.test(name) || runsArguments(name)) return false;
    programs.push(name);
    return command.args.every(
      word => word.type === 'Word' && !word.text.includes('\\') && (word.parts ?? []).every(isPlainIn(word.text)),
    );
  };

  const isPlainIn =
    (word: string) =>
    (part: WordPart): boolean => {
      if (part.type === 'DoubleQuoted') return part.parts.every(isPlainIn(word));
      if (part.type === 'Literal' || part.type === 'Glob' || part.type === 'BraceExpansion') return true;
      expansions++;
      if (part.type === 'CommandExpansion') return isPlainCommand(part.script);
      return part.type === 'SimpleExpansion' && part.text === word;
    };

  return isPlainCommand(script) && expansions > 0 ? programs : undefined;
}

function runsArguments(program: string): boolean {
  const name = basename(program).toLowerCase();
  return !!wrapperNamed(name) || RUNS_ARGUMENTS.has(name.startsWith('python') ? 'python' : name);
}
