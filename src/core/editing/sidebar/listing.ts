import { eventFor, type HookFile, type HookSite } from '../../configuration/hook-file';
import { identifier } from '../../configuration/identity';
import { lineupsOf, placesIn } from './lineup';
import { homeOf, isStore } from './off-store';

export interface Listed {
  site: HookSite;
  /** The file that holds it, which for a hook that is off is a store. */
  file: HookFile;
  /** The file that holds it when it is on, unless that is gone. */
  home?: HookFile;
  /** Its id and its event with all hooks on. */
  key: string;
  listedUnder: string;
}

/** All hooks by file, with those that are off in the places that they will come back to. */
export function listHooks(files: readonly HookFile[]): Listed[] {
  const inLineups = placesIn(lineupsOf(files)).flatMap(({ lineup, slot: { site, store } }) =>
    site ? [{ site, file: store ?? lineup.file, home: lineup.file }] : [],
  );
  const placed = new Set(inLineups.map(({ site }) => site));
  const others = files.flatMap(file =>
    file.sites
      .filter(site => !placed.has(site))
      .map(site => ({ site, file, home: isStore(file) ? homeOf(files, file, site) : file })),
  );
  const position = new Map(files.map((file, index) => [file, index]));
  const rank = ({ home }: { home?: HookFile }) => (home && position.get(home)) ?? files.length;
  const identify = identifier();
  return [...inLineups, ...others]
    .sort((a, b) => rank(a) - rank(b))
    .map(({ site, file, home }) => {
      const { source } = home ?? file;
      const event = eventFor(source, site.block.entry.key);
      return { site, file, home, listedUnder: event, key: identify({ ...site.hook, source, event }) };
    });
}
