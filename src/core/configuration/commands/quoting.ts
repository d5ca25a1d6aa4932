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
