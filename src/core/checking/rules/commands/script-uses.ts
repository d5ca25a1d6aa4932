import { invocationsOf, scriptsOf, spanAt, type ScriptUse } from '../../../configuration/commands/invocations';
import { pathArgument, pathProgram } from '../../../configuration/commands/quoting';
import { applyEdits } from '../../../configuration/edit/change';
import type { HookSite } from '../../../configuration/hook-file';
import type { Span } from '../../../configuration/tree';
import { isInside, pathFrom, samePath, stepsTo } from '../../../paths';
import { platformOf, type Platform } from '../../../spec/platforms';
import { replacing } from '../hook-code';
import type { Fix, FixLabel, RuleContext } from '../rule';

export interface PlacedUse {
  site: HookSite;
  use: ScriptUse;
  readonly span: Span;
}

const STARTS_IN_QUOTES = /^(["'])([^"']+)\1([^"'\s]*)$/;

/** What a shell would make of a word such as `"a/b.sh"` or `"a"/b.sh`. Undefined for any other word. */
export const withoutQuotes = (word: string): string | undefined => STARTS_IN_QUOTES.exec(word)?.slice(2).join('');

/** Leaves out a path that keeps its quotes for want of a shell: `exec-form-variable` names that cause. */
export function scriptUses({ file, project, facts }: RuleContext): PlacedUse[] {
  return file.sites.flatMap(site =>
    scriptsOf(site.hook, { project, home: facts.home })
      .filter(({ text }) => !(site.hook.written.args && withoutQuotes(text)))
      .map(use => ({
        site,
        use,
        get span() {
          return spanAt(file, site, use.at);
        },
      })),
  );
}

/** A relative path to a script that the plugin has, and the project, where it is looked for, does not. */
export function isInPluginInstead({ use }: PlacedUse, { file, project, facts }: RuleContext): boolean {
  const root = file.source.plugin?.root;
  if (!root || !use.relative || facts.kindOf(use.path) !== 'missing') return false;
  return /^(file|executable)$/.test(facts.kindOf(pathFrom(root, stepsTo(project, use.path))) ?? '');
}

/** Whether other people get this file too. */
export function isShared({ file: { source }, project, facts }: RuleContext): boolean {
  if (source.scope === 'project' || source.scope === 'plugin') return !source.readOnly;
  return source.format === 'frontmatter' && !samePath(project, facts.home) && isInside(project, source.path);
}

/** A fix that names the script from a path variable, quoted for the form of the hook. */
export function anchoring(
  { site, use }: PlacedUse,
  { project, facts }: RuleContext,
  variable: string,
  rest: string,
  safety: Omit<FixLabel, 'title'>,
): Fix {
  const places = { project, home: facts.home };
  const forShell = use.interpreter ? pathArgument : pathProgram;
  const text = site.hook.written.args ? `\${${variable}}/${rest}` : forShell(variable, rest);
  const label = { title: `Start the path at ${variable}`, ...safety };
  if (site.hook.written.args) return replacing(site, use.at, text, label);
  // A test such as `[ -x ./lint.sh ]` must go on naming the file that is run.
  const mentions = invocationsOf(site.hook, places)
    .flatMap(({ args, folder }) => (folder === undefined ? args : []))
    .filter(word => word.text === use.text && word.at.start !== use.at.start)
    .map(({ at }) => ({ ...at, text: pathArgument(variable, rest) }));
  const command = String(site.hook.written.command);
  return replacing(
    site,
    { start: 0, end: command.length },
    applyEdits(command, [{ ...use.at, text }, ...mentions]),
    label,
  );
}

/** Where this file's hooks run. A personal file never leaves this machine. */
export const platformsFor = (context: RuleContext): readonly Platform[] =>
  isShared(context) ? context.platforms : [platformOf(context.facts.platform)];

export const reachesWindows = (context: RuleContext): boolean => platformsFor(context).includes('windows');

export const onlyOnWindows = (context: RuleContext): boolean =>
  platformsFor(context).every(platform => platform === 'windows');
