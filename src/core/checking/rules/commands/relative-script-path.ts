import { pathVariables } from '../../../configuration/commands/launch';
import { isRooted, pathFrom, samePath, stepsTo } from '../../../paths';
import { invocationsOf, type Argument } from '../../../configuration/commands/invocations';
import { eventNamed, firesAtLaunch } from '../../../spec/events';
import { quote } from '../../../wording';
import type { Hit, Rule, RuleContext } from '../rule';
import { anchoring, isInPluginInstead, scriptUses, type PlacedUse } from './script-uses';

/** Anything else that looks in the working folder would go on doing so, and no longer agree with the script. */
function standsAlone({ site: { hook }, use }: PlacedUse, { readings }: RuleContext): boolean {
  if (hook.handler?.type !== 'command' || use.guarded) return false;
  const [only, ...others] = invocationsOf(hook, readings.places);
  const mayBeRelative = ({ text, value }: Argument) =>
    text !== use.text && (value === undefined || (/[./]/.test(value) && !isRooted(value)));
  const { relativePaths, overLimit } = readings.of(hook, hook.handler);
  return others.length === 0 && !only?.args.some(mayBeRelative) && relativePaths.length === 0 && !overLimit;
}

/** The variables at which a path may start. A project that is itself the plugin is not the one that its users have. */
function anchors({ use }: PlacedUse, { file: { source }, project }: RuleContext): [string, string][] {
  const isPluginsOwn = source.plugin && samePath(source.plugin.root, project) && !use.guarded;
  return isPluginsOwn ? [['CLAUDE_PLUGIN_ROOT', project]] : Object.entries(pathVariables(source, project));
}

export const relativeScriptPath: Rule = {
  id: 'relative-script-path',
  severity: 'warning',
  description:
    "A script named by a relative path. Hooks run in Claude's working folder, so a guard works at first and stops guarding after a `cd`. The fix starts the path at `CLAUDE_PROJECT_DIR`, or at `CLAUDE_PLUGIN_ROOT`, when the script is there. It is an error for a plugin's own script, which is never found that way. Those of one file are reported together.",
  fixes: {
    unsafeWhere:
      'the script is neither in `.claude` nor in a plugin, since each folder may have its own, or the hook runs more than that script or names another relative path',
  },
  check: context =>
    scriptUses(context).flatMap((placed): Hit | [] => {
      const { project, facts, file } = context;
      const { hook } = placed.site;
      const beforeAnyCd = firesAtLaunch(hook.event, hook.matcher);
      const isNeverFound = isInPluginInstead(placed, context);
      // A plugin that tests for the script first expects it in some of its users' projects.
      const mayBePluginsOwn = isNeverFound || (file.source.plugin && !placed.use.guarded);
      if (!placed.use.relative || (beforeAnyCd && !mayBePluginsOwn)) return [];
      const rest = stepsTo(project, placed.use.path);
      const [variable] =
        anchors(placed, context).find(([, folder]) =>
          /^(file|executable)$/.test(facts.kindOf(pathFrom(folder, rest)) ?? ''),
        ) ?? [];
      const effect = eventNamed(hook.event)?.failsClosed ? 'this guard stops working' : 'it is no longer found';
      const when = isNeverFound ? 'not in the plugin, so it is not found' : `so after a cd ${effect}`;
      // A path such as `./lint.sh` may be meant to find each package's own script.
      const isOneScript = variable === 'CLAUDE_PLUGIN_ROOT' || rest.startsWith('.claude/');
      const safe = isOneScript && standsAlone(placed, context);
      return {
        span: placed.span,
        severity: isNeverFound && !placed.use.guarded ? 'error' : undefined,
        message: `${quote(rest)} is looked for in Claude's working folder, ${when}. Start the path at \${${variable ?? (file.source.plugin ? 'CLAUDE_PLUGIN_ROOT' : 'CLAUDE_PROJECT_DIR')}}.`,
        fix: variable ? anchoring(placed, context, variable, rest, { safe }) : undefined,
        habit: `${file.source.path} ${variable}`,
      };
    }),
};
