import type { HookSite } from '../config/hook-file';
import type { Hit } from './rule';

/** With more, sorting them out would cost more than it saves. */
const MOST_HITS = 500;

/**
 * Remembers the hooks whose commands and scripts had no finding, so that a keystroke checks only the hook that it
 * changed. It holds for one set of facts about the disk: make a new one when they change.
 */
export class QuietHooks {
  private readonly byFile = new Map<string, { circumstances: string; ids: Set<string> }>();

  /** `circumstances` is all else that the findings depend on. */
  doubtful(path: string, circumstances: string, sites: readonly HookSite[]): HookSite[] {
    const known = this.byFile.get(path);
    return sites.filter(({ hook }) => known?.circumstances !== circumstances || !known.ids.has(hook.id));
  }

  remember(path: string, circumstances: string, sites: readonly HookSite[], hits: readonly Hit[]): void {
    const holds = (site: HookSite, { script, span }: Hit) =>
      script ? script.site === site : site.node.start <= span.start && span.start <= site.node.end;
    const quiet = hits.length > MOST_HITS ? [] : sites.filter(site => !hits.some(hit => holds(site, hit)));
    this.byFile.set(path, { circumstances, ids: new Set(quiet.map(({ hook }) => hook.id)) });
  }
}
