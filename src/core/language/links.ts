import type { HookFile } from '../config/hook-file';
import type { Span } from '../config/tree';
import type { KnownFolders } from '../shell/invocations';
import { scriptsOf, scriptSpan } from '../shell/scripts';

export function scriptLinks(file: HookFile, places: KnownFolders): { span: Span; path: string }[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, places).map(use => ({ span: scriptSpan(file, site, use), path: use.path })),
  );
}
