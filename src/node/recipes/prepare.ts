// What the editor and the command line both do before a recipe is written.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isOutdatedHook } from '../../core/checking/rules/guardrails/outdated-guardrails-hook';
import { silencedBy, type Configuration } from '../../core/configuration/configuration';
import { EditRefused } from '../../core/configuration/edit/change';
import { sourceLabel, type Hook } from '../../core/configuration/hook';
import { doSame, guardrailsIn } from '../../core/editing/guardrails/adding';
import { installationOf, installedAs, type Installation } from '../../core/editing/recipes/install';
import type { Blueprint } from '../../core/editing/recipes/recipe';
import { whyCannotRun, whyIdle } from '../../core/editing/recipes/warnings';
import type { Intent } from '../../core/editing/sidebar/intent';
import { HOOK_FILE, nameOf, RULE_FILE, type Guardrail } from '../../core/guardrails/rules';
import { absolutePath } from '../files/paths';
import { projectFacts } from '../files/project-facts';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { enforcerIn, planGuardrails, type Prepared } from './plan-guardrails';
import { casesTurnedFrom, type OldGuard } from './replace-guard';

/** One that replaces a script changes or deletes that script's hook. */
export type PreparedRecipe = Omit<Prepared, 'intent'> & { intent?: Intent };

/** A recipe's guardrail is the person's to edit, and is then still known by its name. */
function lackingOf({ name, guardrails = [] }: Blueprint, project: string): Guardrail[] {
  const present = guardrailsIn(projectFacts(project).read(RULE_FILE));
  const isSame = (one: Guardrail, other: Guardrail) =>
    doSame(one, other) || (name !== 'guardrails' && nameOf(one) === nameOf(other));
  return guardrails.filter(wanted => !present.some(other => isSame(wanted, other)));
}

/** The hook that does the recipe's job already. Throws `EditRefused` beside a broken rule file. */
export function presentHook(blueprint: Blueprint, configuration: Configuration): Hook | undefined {
  const { project, hooks } = configuration;
  const facts = projectFacts(project);
  const withOwnFile = installedAs(blueprint, hooks, facts);
  if (withOwnFile || !blueprint.guardrails) return withOwnFile;
  const hasFiles = !!facts.read(RULE_FILE).trim() && facts.has(HOOK_FILE) && !isOutdatedHook(facts.read(HOOK_FILE));
  return hasFiles && lackingOf(blueprint, project).length === 0 ? enforcerIn(configuration) : undefined;
}

/** `present` is the hook that an earlier install left. */
export function whyNotInstall(
  blueprint: Blueprint,
  configuration: Configuration,
  machine: Machine,
): { why: string; present?: Hook } | undefined {
  const { policy } = configuration;
  const present = presentHook(blueprint, configuration);
  if (present?.source.format === 'switched-off') return { why: 'This recipe is already here, switched off.', present };
  if (present) {
    const idle = present.dropped ?? silencedBy(policy, present.source);
    const where = `This recipe is already here, in the ${sourceLabel(present.source)} settings`;
    const why = idle ? `${where}, but it does not run. ${idle}` : `${where}.`;
    return { why: [why, blueprint.knownBy?.forAnother].filter(Boolean).join(' '), present };
  }
  return (blueprint.script ?? blueprint.guardrails) && !onPath('node', machine.env)
    ? { why: 'This recipe is a Node script, and "node" is not on PATH. Install Node 20 or later.' }
    : undefined;
}

/** `packageRoot` is the folder of the extension or of the command line's package. */
export function installationIn(project: string, blueprint: Blueprint, packageRoot: string): Installation {
  const { script } = blueprint;
  const template = script ? readFileSync(join(packageRoot, 'recipes', `${script.template}.mjs`), 'utf8') : '';
  return installationOf(blueprint, template, projectFacts(project));
}

/** The guardrail takes the place of the old script's hook. The script itself stays. */
export function prepareReplacement(
  { guardrails = [] }: Blueprint,
  old: OldGuard,
  configuration: Configuration,
  packageRoot: string,
): PreparedRecipe {
  const { intent, files, warnings } = planGuardrails(guardrails, configuration, packageRoot);
  const [draft] = intent?.drafts ?? [];
  const { id } = old.hook;
  if (!draft && warnings[0]) throw new EditRefused(`${warnings[0].problem} ${warnings[0].detail}`);
  return {
    intent: draft ? { kind: 'save', id, draft } : { kind: 'delete', id },
    files: [...files, ...casesTurnedFrom(old, configuration.project)],
    warnings,
  };
}

export function prepareRecipe(
  blueprint: Blueprint,
  configuration: Configuration,
  machine: Machine,
  packageRoot: string,
): Prepared {
  const { project, policy } = configuration;
  if (blueprint.guardrails) return planGuardrails(lackingOf(blueprint, project), configuration, packageRoot);
  const { settings, handler, files } = installationIn(project, blueprint, packageRoot);
  // The scripts look for a program in the same places.
  const PATH = [join(project, 'node_modules', '.bin'), policy.env.PATH ?? machine.env.PATH].join(delimiter);
  const isFound = (name: string) => !!onPath(name.includes('/') ? absolutePath(project, name) : name, { PATH });
  const idle = whyIdle(blueprint, configuration);
  const file = join(project, settings);
  const drafts = [blueprint, ...(blueprint.alsoOn ?? [])].map(({ event, matcher = '' }) => ({
    file,
    event,
    matcher,
    handler,
  }));
  return {
    intent: { kind: 'add', file, drafts },
    files: Object.entries(files).map(([path, text]) => ({ path: join(project, path), text, seen: '' })),
    warnings: [
      ...(idle ? [idle] : []),
      ...whyCannotRun(blueprint, projectFacts(project), isFound),
      ...(blueprint.warnings ?? []),
    ],
  };
}
