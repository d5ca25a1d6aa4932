import type { Change } from '../../../configuration/edit/change';
import type { Source } from '../../../configuration/hook';
import type { HookFile } from '../../../configuration/hook-file';
import { fits } from '../../../configuration/misfit';
import type { LoadProblem, ProblemKind } from '../../../configuration/problem';
import { child, entryOf, pathTo, type Node, type Path } from '../../../configuration/tree';
import { groupBy } from '../../../group-by';
import { HANDLER_TYPES, HANDLERS, type HandlerType } from '../../../spec/handlers';
import { HOOK_SETTINGS } from '../../../spec/settings';
import type { JsonObject } from '../../../spec/shape';
import { nearestName, shorten } from '../../../wording';
import type { Fix, Hit, RuleContext } from '../rule';

const WHOLE_FILE: Record<Source['format'], string> = {
  settings: 'Claude Code ignores this whole file, permissions included.',
  'plugin-hooks': 'Claude Code ignores this whole file.',
  'plugin-manifest': 'Claude Code does not load this plugin.',
  'switched-off': 'Hookwright cannot switch these hooks back on.',
  frontmatter: 'Claude Code runs none of the hooks in this file.',
};

const consequence = ({ source }: HookFile, { drops }: LoadProblem): string =>
  drops === 'file' ? WHOLE_FILE[source.format] : 'Claude Code drops this entry.';

/** The check of a rule that reports one kind of the problems found in loading. */
export function reporting(
  kind: ProblemKind,
  fixFor?: (problem: LoadProblem, file: HookFile) => Fix | undefined,
  remedy?: string,
) {
  return ({ file }: RuleContext): Hit[] => {
    const found = file.problems
      .filter(problem => problem.kind === kind)
      .map(problem => ({ ...problem, fix: fixFor?.(problem, file) }));
    // The keys that one object lacks are all reported at that object, and are added in one go.
    const byPlace = groupBy(found, problem => (problem.fix ? problem : (problem.node ?? problem)));
    return [...byPlace.values()].flatMap((problems): Hit | [] => {
      const [first] = problems;
      if (!first) return [];
      const sentences = [...problems.map(({ message }) => message), consequence(file, first), remedy];
      return { span: first.span, message: sentences.filter(Boolean).join(' '), fix: first.fix };
    });
  };
}

/** The one type whose required fields the handler has. */
export function impliedType(handler: JsonObject): HandlerType | undefined {
  const types = HANDLER_TYPES.filter(type => HANDLERS[type].required.every(field => field in handler));
  return types.length === 1 ? types[0] : undefined;
}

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

/** Moves a list of groups to an event in the map at `to`, after any groups that the event has. */
export function moveGroups(list: Node, map: Node | undefined, to: Path, event: string): Change[] {
  const existing = child(map, event)?.items;
  if (!existing && list.parent === map) return [{ op: 'rename', path: pathTo(list), key: event }];
  const adding: Change[] = existing
    ? (list.items ?? []).map(({ value }, index) => ({
        op: 'insert',
        path: [...to, event, existing.length + index],
        value,
      }))
    : [{ op: 'set', path: [...to, event], value: list.value }];
  return [...adding, { op: 'remove', path: pathTo(list) }];
}
