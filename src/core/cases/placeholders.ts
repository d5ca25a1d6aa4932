import { mapStrings, type Places } from '../dry-run/samples';

export const withFolders = <T>(value: T, places: Places): T =>
  mapStrings(value, text => text.replace(/<(project|scratch|home)>/g, (_, name: keyof Places) => places[name])) as T;

/** Puts a placeholder wherever a text names one of this machine's folders. */
export function withPlaceholders<T>(value: T, places: Places): T {
  const longestFirst = (['project', 'scratch', 'home'] as const).toSorted(
    (a, b) => places[b].length - places[a].length,
  );
  const replace = (text: string, name: keyof Places) => {
    const folder = places[name].replace(/[^\w/]/g, '\\$&');
    const pattern = new RegExp(`(?<![\\w.>-])${folder}(?![\\w.-])((?:\\\\[^\\\\\\s"']+)*)`, 'g');
    return places[name].length > 1
      ? text.replace(
          pattern,
          (_, rest: string) => `<${name}>${places[name].includes('\\') ? rest.replaceAll('\\', '/') : rest}`,
        )
      : text;
  };
  return mapStrings(value, text => longestFirst.reduce(replace, text)) as T;
}
