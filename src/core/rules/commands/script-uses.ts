import type { HookSite } from '../../config/hook-file';
import type { Span } from '../../config/tree';
import { isInside, samePath } from '../../paths';
import { scriptsOf, scriptSpan, type ScriptUse } from '../../shell/scripts';
import { pathArgument, pathProgram } from '../../shell/variable-path';
import { replacing } from '../hook-code';
import type { Fix, RuleContext } from '../rule';

export interface PlacedUse {
  site: HookSite;
  use: ScriptUse;
  readonly span: Span;
}

export function scriptUses({ file, project, facts }: RuleContext): PlacedUse[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, { project, home: facts.home }).map(use => ({
      site,
      use,
      get span() {
        return scriptSpan(file, site, use);
      },
    })),
  );
}

/** Whether other people get this file too. */
export function isShared({ file: { source }, project, facts }: RuleContext): boolean {
  if (source.scope === 'project' || source.scope === 'plugin') return !source.readOnly;
  return source.format === 'frontmatter' && !samePath(project, facts.home) && isInside(project, source.path);
}

/** A fix that names the script from a path variable, quoted for the form of the hook. */
export function anchoring({ site, use }: PlacedUse, variable: string, rest: string): Fix {
  const forShell = use.interpreter ? pathArgument : pathProgram;
  const text = site.hook.written.args ? `\${${variable}}/${rest}` : forShell(variable, rest);
  return replacing(site, use.at, text, { title: `Start the path at ${variable}`, safe: true });
}
