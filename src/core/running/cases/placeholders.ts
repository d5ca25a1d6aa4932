import { mapStrings, type Places } from '../dry-run/samples';

type Folder = 'project' | 'home' | 'scratch';
import { isWindowsPath, spellingsOf, withSlashes } from '../../paths';
import { isObject } from '../../spec/shape';

const PLACEHOLDER = /<(project|scratch|home)>((?:(?!<(?:project|scratch|home)>)[^\s"'])*)/g;
const PATH_FIELD = /(^|_)(path|cwd)$/;
/** What a shell or a program reads, to which a backslash means something else. */
const CODE_FIELDS = ['command', 'files'];

/** Fills the placeholders in. A case writes its paths with slashes, and Claude Code on Windows sends backslashes. */
export function withFolders<T>(value: T, places: Places): T {
  const inCode = (text: string) =>
    text.replace(PLACEHOLDER, (_, name: Folder, rest: string) => withSlashes(places[name]) + rest);
  const native = (path: string) => (isWindowsPath(path) ? path.replaceAll('/', '\\') : path);
  const inText = (text: string) =>
    text.replace(PLACEHOLDER, (_, name: Folder, rest: string) => native(places[name] + rest));
  const fill = (inner: unknown, field = ''): unknown => {
    if (CODE_FIELDS.includes(field)) return mapStrings(inner, inCode);
    if (typeof inner === 'string')
      return PATH_FIELD.test(field) && inner.startsWith('<') ? native(inText(inner)) : inText(inner);
    if (Array.isArray(inner)) return inner.map(item => fill(item, field));
    if (!isObject(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, item]) => [key, fill(item, key)]));
  };
  return fill(value) as T;
}

/** Puts a placeholder wherever a text names one of this machine's folders. */
export function withPlaceholders<T>(value: T, places: Places): T {
  const longestFirst = (['project', 'scratch', 'home'] as const).toSorted(
    (a, b) => places[b].length - places[a].length,
  );
  const replace = (text: string, name: Folder) => {
    if (places[name].length <= 1) return text;
    const { source, flags } = spellingsOf(places[name]);
    const pattern = new RegExp(`(?<![\\w.>-])${source}(?![\\w.-])((?:\\\\[^\\\\\\s"']+)*)`, `g${flags}`);
    return text.replace(
      pattern,
      (_, rest: string) => `<${name}>${isWindowsPath(places[name]) ? rest.replaceAll('\\', '/') : rest}`,
    );
  };
  return mapStrings(value, text => longestFirst.reduce(replace, text)) as T;
}
