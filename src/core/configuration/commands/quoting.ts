export const singleQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Inside double quotes where they keep the text as it is, since that is how Claude writes. */
export const quoted = (text: string): string => (/["$`\\!]/.test(text) ? singleQuoted(text) : `"${text}"`);

/** Whether every shell reads the text as one word, unchanged. */
export const isBare = (text: string): boolean => /^[\w%+=:,./-][\w@%+=:,./-]*$/.test(text);

export const shellWord = (text: string): string => (isBare(text) ? text : quoted(text));

export const powerShellWord = (text: string): string =>
  /^(-[\w-]+|[a-z/.][\w./-]*)$/i.test(text) ? text : `'${text.replace(/['\u2018\u2019]/g, '$&$&')}'`;

export function hereDocument(command: string, text: string): string {
  let delimiter = 'EOF';
  while (text.includes(delimiter)) delimiter += '_';
  return `${command} <<'${delimiter}'\n${text}\n${delimiter}`;
}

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
