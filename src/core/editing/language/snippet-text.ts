import { isObject, type JsonObject } from '../../spec/shape';
import type { Cursor } from './cursor';

/** Text as it must be written inside that quote, in JSON or YAML. */
export function escapeIn(quote: string, text: string): string {
  if (quote === '"') return JSON.stringify(text).slice(1, -1);
  return quote ? text.replaceAll("'", "''") : text;
}

/** A snippet as it stands when it is accepted and nothing more is typed. */
export const withDefaults = (snippet: string): string =>
  snippet.replace(/\$\{\d\|([^,|]*).*?\|\}|\$\{\d:?(.*?)\}|\$\d/g, '$1$2');

/** The editor turns each tab into its own indentation. */
export function jsonSnippet(entries: JsonObject, { place, field, isEnclosed }: Cursor): string {
  const object = JSON.stringify(entries, null, '\t')
    .replace(/"\^(.*?)"/g, '$1')
    .replace('{}', () => '{\n\t\t$1\n\t}');
  const text = place === 'item' ? object : object.slice(3, -2).replaceAll('\n\t', '\n');
  if (place === 'value') return text.slice(`"${field}": `.length);
  return isEnclosed ? `\n\t${text.replaceAll('\n', '\n\t')}\n` : text;
}

function yamlLines(value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap(item => yamlLines(item).map((line, index) => (index ? '  ' : '- ') + line));
  if (!isObject(value))
    return [String(value).startsWith('$') ? `'${String(value)}'` : String(value).replace(/^\^/, '')];
  return Object.entries(value).flatMap(([key, inner]) => {
    const lines = yamlLines(inner);
    if (typeof inner !== 'object') return `${key}: ${lines.join()}`;
    // With nothing under it a key holds null, which only `hooks` may.
    if (lines.length === 0 && key !== 'hooks') return `${key}: {$1}`;
    return [`${key}:`, ...(lines.length > 0 ? lines : ['$1']).map(line => `  ${line}`)];
  });
}

export function asYaml(entries: JsonObject, { place, field, keys, needsDash, column = 0 }: Cursor): string {
  const text = yamlLines(needsDash && keys.length >= 2 ? [entries] : entries).join(`\n${' '.repeat(column)}`);
  return place === 'value' ? text.slice(`${field}:`.length).replace(/^ /, '') : text;
}
