// What the editor and the command line both do before a recipe is written.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { silencedBy, type Configuration } from '../../core/configuration/configuration';
import { sourceLabel, type Draft, type Hook } from '../../core/configuration/hook';
import { installationOf, installedAs, type Installation } from '../../core/editing/recipes/install';
import type { Blueprint, Warning } from '../../core/editing/recipes/recipe';
import { whyCannotRun, whyIdle } from '../../core/editing/recipes/warnings';
import { wholeScript } from '../../core/editing/recipes/whole-script';
import { absolutePath } from '../files/paths';
import { projectFacts } from '../files/project-facts';
import type { Machine } from '../machine';
import { onPath } from '../programs';

export interface Prepared {
  draft: Draft;
  /** To be written before the settings: a guard that fails closed must never be without its script. */
  newFiles: { path: string; text: string }[];
  /** What would keep the hook from working. */
  warnings: Warning[];
}

/** `present` is the hook that an earlier install left. */
export function whyNotInstall(
  blueprint: Blueprint,
  { project, hooks, policy }: Configuration,
  machine: Machine,
): { why: string; present?: Hook } | undefined {
  const present = installedAs(blueprint, hooks, projectFacts(project));
  if (present?.source.format === 'switched-off') return { why: 'This recipe is already here, switched off.', present };
  if (present) {
    const idle = present.dropped ?? silencedBy(policy, present.source);
    const where = `This recipe is already here, in the ${sourceLabel(present.source)} settings`;
    const why = idle ? `${where}, but it does not run. ${idle}` : `${where}.`;
    return { why: [why, blueprint.knownBy?.forAnother].filter(Boolean).join(' '), present };
  }
  return blueprint.script && !onPath('node', machine.env)
    ? { why: 'This recipe is a Node script, and "node" is not on PATH. Install Node 20 or later.' }
    : undefined;
}

/** `packageRoot` is the folder of the extension or of the command line's package. */
export function installationIn(project: string, blueprint: Blueprint, packageRoot: string): Installation {
  const { script } = blueprint;
  const read = (path: string) => readFileSync(join(packageRoot, 'recipes', path), 'utf8');
  const template = script ? wholeScript(`${script.template}.mjs`, read) : '';
  return installationOf(blueprint, template, projectFacts(project));
}

export function prepareRecipe(
  blueprint: Blueprint,
  configuration: Configuration,
  machine: Machine,
  packageRoot: string,
): Prepared {
  const { project, policy } = configuration;
  const { settings, handler, files } = installationIn(project, blueprint, packageRoot);
  // The scripts look for a program in the same places.
  const PATH = [join(project, 'node_modules', '.bin'), policy.env.PATH ?? machine.env.PATH].join(delimiter);
  const isFound = (name: string) => !!onPath(name.includes('/') ? absolutePath(project, name) : name, { PATH });
  const idle = whyIdle(blueprint, configuration);
  return {
    draft: { file: join(project, settings), event: blueprint.event, matcher: blueprint.matcher ?? '', handler },
    newFiles: Object.entries(files).map(([path, text]) => ({ path: join(project, path), text })),
    warnings: [
      ...(idle ? [idle] : []),
      ...whyCannotRun(blueprint, projectFacts(project), isFound),
      ...(blueprint.warnings ?? []),
    ],
  };
}
