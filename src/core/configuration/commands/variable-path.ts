import { singleQuoted } from './quoting';

/**
 * A path below a variable's folder, as one word of a hook in shell form. Claude Code hands PowerShell a path variable
 * only where it has braces, and PowerShell ends an argument at its closing quote.
 */
export function pathArgument(variable: string, rest: string): string {
  return /["$`\\]/.test(rest) ? `"\${${variable}}"/${singleQuoted(rest)}` : `"\${${variable}}/${rest}"`;
}

/**
 * The same as the first word of a command, which takes a POSIX shell. Should PowerShell get it, this form fails
 * aloud, where a path that is all in quotes would be printed, and the hook would seem to pass.
 */
export function pathProgram(variable: string, rest: string): string {
  return `"\${${variable}}"/${/^[\w./@+-]*$/.test(rest) ? rest : singleQuoted(rest)}`;
}
