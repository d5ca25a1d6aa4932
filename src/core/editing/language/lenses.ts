import { scriptsOf, spanAt, type KnownFolders } from '../../configuration/commands/invocations';
import type { HookFile } from '../../configuration/hook-file';
import type { Span } from '../../configuration/tree';
import { isProbeable, isProbedAsGuard } from '../../running/probe/probeable';

export interface Lens {
  span: Span;
  event: string;
  /** Absent on the lens of a whole event. */
  hookId?: string;
  /** What a probe takes the hook for, if it can be probed. */
  probedAs?: 'guard' | 'hook';
}

export function lensesFor({ blocks, sites }: HookFile): Lens[] {
  return blocks.flatMap(block => {
    const own = sites.filter(site => site.block === block);
    const handlers = own.map(({ hook, node }) => ({
      span: { start: node.start, end: node.start },
      event: hook.event,
      hookId: hook.id,
      probedAs: isProbedAsGuard(hook) ? ('guard' as const) : isProbeable(hook) ? ('hook' as const) : undefined,
    }));
    return block.spec && own[0] ? [{ span: block.entry.keySpan, event: own[0].hook.event }, ...handlers] : handlers;
  });
}

export function scriptLinks(file: HookFile, places: KnownFolders): { span: Span; path: string }[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, places).map(use => ({ span: spanAt(file, site, use.at), path: use.path })),
  );
}
