import { basename } from 'pathe';
import type { HookFile } from '../config/hook-file';
import { groupBy } from '../group-by';
import type { Finding } from '../rules/check-file';
import type { KnownFolders } from '../shell/invocations';
import { scriptLinks } from './links';

/** A script's finding, repeated where a hook names that script. */
export interface Echo extends Finding {
  original: Finding;
}

export function echoesIn(files: readonly HookFile[], findings: readonly Finding[], places: KnownFolders): Echo[] {
  const byScript = groupBy(
    findings.filter(({ hook }) => hook),
    ({ file }) => file,
  );
  if (byScript.size === 0) return [];
  const inUse = files.filter(({ source }) => source.format !== 'switched-off' && !source.unread);
  return inUse.flatMap(file =>
    scriptLinks(file, places).flatMap(({ span, path }) =>
      (byScript.get(path) ?? []).map(original => ({
        rule: original.rule,
        severity: original.severity,
        file: file.source.path,
        span,
        start: file.locate(span.start),
        end: file.locate(span.end),
        message: `${basename(path)}, line ${original.start.line}: ${original.message}`,
        original,
      })),
    ),
  );
}
