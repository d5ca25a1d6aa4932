import { pathVariables } from '../../dry-run/launch';
import { pathFrom, stepsTo } from '../../paths';
import { eventNamed, firesAtLaunch } from '../../spec/events';
import { quote } from '../../wording';
import type { Hit, Rule } from '../rule';
import { anchoring, scriptUses } from './script-uses';

export const relativeScriptPath: Rule = {
  id: 'relative-script-path',
  severity: 'warning',
  description:
    "A script named by a relative path. Hooks run in Claude's working folder, so a guard works at first and stops guarding after a `cd`. The fix starts the path at `CLAUDE_PROJECT_DIR`, or at `CLAUDE_PLUGIN_ROOT`, when the script is there.",
  fixes: 'safe',
  check: context =>
    scriptUses(context).flatMap((placed): Hit | [] => {
      const { project, facts, file } = context;
      const { hook } = placed.site;
      const beforeAnyCd = firesAtLaunch(hook.event, hook.matcher);
      if (!placed.use.relative || (beforeAnyCd && !file.source.plugin)) return [];
      const rest = stepsTo(project, placed.use.path);
      const [variable] =
        Object.entries(pathVariables(file.source, project)).find(([, folder]) =>
          /^(file|executable)$/.test(facts.kindOf(pathFrom(folder, rest)) ?? ''),
        ) ?? [];
      const effect = eventNamed(hook.event)?.failsClosed ? 'this guard stops working' : 'it is no longer found';
      return {
        span: placed.span,
        message: `${quote(rest)} is looked for in Claude's working folder, so after a cd ${effect}. Start the path at \${${variable ?? (file.source.plugin ? 'CLAUDE_PLUGIN_ROOT' : 'CLAUDE_PROJECT_DIR')}}.`,
        fix: variable ? anchoring(placed, variable, rest) : undefined,
      };
    }),
};
