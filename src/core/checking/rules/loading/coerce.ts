import { fits } from '../../../configuration/misfit';
import type { LoadProblem } from '../../../configuration/problem';
import { entryOf, pathTo } from '../../../configuration/tree';
import { HOOK_SETTINGS } from '../../../spec/settings';
import { nearestName, shorten } from '../../../wording';
import type { Fix } from '../rule';

/** The same value in the shape that is expected, where there is only one such reading. */
export function coerced({ node, expected }: LoadProblem): Fix | undefined {
  if (!node || !expected) return undefined;
  const { value } = node;
  const path = pathTo(node);
  const key = entryOf(node)?.key;
  const required = ['type', 'command', 'prompt', 'url', 'server', 'tool', 'name'].includes(key ?? '');
  if (value === null)
    return key && !required ? { title: `Remove "${key}"`, safe: false, changes: [{ op: 'remove', path }] } : undefined;

  const isScalar = typeof value !== 'object';
  const text = typeof value === 'string' ? value : '';
  const readings: unknown[] = [
    /^\d+(\.\d+)?s?$/.test(text) ? parseFloat(text) : undefined,
    /^(true|yes|false|no)$/i.test(text) ? /^[ty]/i.test(text) : undefined,
    text && expected.enum
      ? nearestName(
          text,
          expected.enum.filter(choice => choice !== null),
        )
      : undefined,
    isScalar && !text && !key ? JSON.stringify(value) : undefined,
    key === 'matcher' && Array.isArray(value) && value.every(item => typeof item === 'string')
      ? value.join('|')
      : undefined,
    // Several words could be one argument or many.
    expected.type === 'array' &&
    !(key === 'args' && /\s/.test(text)) &&
    (text || !isScalar) &&
    !(text && /^[A-Z]/.test(key ?? ''))
      ? [value]
      : undefined,
    text && expected.properties?.command ? { type: 'command', command: text } : undefined,
  ];
  const reading = readings.find(candidate => candidate !== undefined && fits(candidate, expected));
  if (reading === undefined) return undefined;
  const title = Array.isArray(reading) ? 'Put it in a list' : `Change to ${shorten(JSON.stringify(reading), 40)}`;
  // A setting that comes into force can switch off the hooks of other files, and an empty matcher takes every call.
  const safe = !Object.hasOwn(HOOK_SETTINGS, path[0] ?? '') && reading !== '';
  return { title, safe, changes: [{ op: 'set', path, value: reading }] };
}
