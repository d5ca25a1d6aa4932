import { basename } from 'pathe';
import type { Finding } from '../../checking/rules/check-file';
import { scriptFindingsByHook } from '../../checking/rules/findings-of-hooks';
import { nodeAt, scriptsOf, spanAt, type KnownFolders } from '../../configuration/commands/invocations';
import type { HookFile } from '../../configuration/hook-file';
import { located } from '../../configuration/lines';

/** A script's finding, repeated where a hook names that script. */
export interface FindingAtHook extends Finding {
  original: Finding;
}

export function findingsAtHooks(
  files: readonly HookFile[],
  findings: readonly Finding[],
  places: KnownFolders,
): FindingAtHook[] {
  const findingsOf = scriptFindingsByHook(findings);
  const inUse = files.filter(({ source }) => source.format !== 'switched-off' && !source.unread);
  return inUse.flatMap(file =>
    file.sites.flatMap(site =>
      findingsOf(site.hook.id).map(original => {
        // A file that is sourced or imported has no name in the hook, so the script that leads to it stands in.
        const scripts = scriptsOf(site.hook, places);
        const use = scripts.find(({ path }) => path === original.file) ?? scripts[0];
        const span = use ? spanAt(file, site, use.at) : nodeAt(site, {});
        return {
          rule: original.rule,
          severity: original.severity,
          file: file.source.path,
          ...located(span, file.locate),
          message: `${basename(original.file)}, line ${original.start.line}: ${original.message}`,
          original,
        };
      }),
    ),
  );
}
