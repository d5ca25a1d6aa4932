import { isObject, type JsonObject } from '../spec/shape';

/** Text as it must be written inside that quote, in JSON or YAML. */
export function escapeIn(quote: string, text: string): string {
  if (quote === '"') return JSON.stringify(text).slice(1, -1);
  return quote ? text.replaceAll("'", "''") : text;
}

/** The entries of a skeleton, without their braces. The editor turns each tab into its own indentation. */
export function asJson(entries: JsonObject): string {
  return JSON.stringify(entries, null, '\t')
    .slice(3, -2)
    .replaceAll('\n\t', '\n')
    .replace(/"\^(.*?)"/g, '$1')
    .replace('{}', '{$1}');
}

function yamlLines(value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap(item => yamlLines(item).map((line, index) => (index ? '  ' : '- ') + line));
  if (!isObject(value))
    return [String(value).startsWith('$') ? `'${String(value)}'` : String(value).replace(/^\^/, '')];
  return Object.entries(value).flatMap(([key, inner]) => {
    const lines = yamlLines(inner);
    if (typeof inner !== 'object') return `${key}: ${lines.join()}`;
    return [`${key}:`, ...(lines.length > 0 ? lines : ['$1']).map(line => `  ${line}`)];
  });
}

export const asYaml = (entries: JsonObject, withDash: boolean): string =>
  yamlLines(withDash ? [entries] : entries).join('\n');
