import type { HookFile } from '../../configuration/hook-file';
import type { Span } from '../../configuration/tree';
import type { KnownFolders } from '../../configuration/commands/invocations';
import { scriptsOf, scriptSpan } from '../../configuration/commands/scripts';

export function scriptLinks(file: HookFile, places: KnownFolders): { span: Span; path: string }[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, places).map(use => ({ span: scriptSpan(file, site, use), path: use.path })),
  );
}
