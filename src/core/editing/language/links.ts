import { spanAt, type KnownFolders } from '../../configuration/commands/invocations';
import { scriptsOf } from '../../configuration/commands/scripts';
import type { HookFile } from '../../configuration/hook-file';
import type { Span } from '../../configuration/tree';

export function scriptLinks(file: HookFile, places: KnownFolders): { span: Span; path: string }[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, places).map(use => ({ span: spanAt(file, site, use.at), path: use.path })),
  );
}
