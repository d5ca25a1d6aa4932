import { modulesNamedIn } from '../../../configuration/mod';
import { quote } from '../../../wording';
import type { Hit, Rule } from '../rule';

export const unloadedModule: Rule = {
  id: 'unloaded-module',
  severity: 'error',
  description:
    "A plugin's `modules` names a file that Claude Code cannot load: it does not exist, lies outside the plugin, or is not named like code. Write the path from the folder of the hooks file, with its file extension. The plugin's other hooks still load. To check the module's own code, use `claude plugin validate`.",
  check: ({ file, facts }) =>
    modulesNamedIn(file).flatMap(({ node, path, refused }): Hit | [] => {
      const kind = facts.kindOf(path);
      const fault = kind === 'missing' ? 'does not exist' : kind === 'folder' ? 'is a folder' : refused;
      if (!fault) return [];
      const message = `${quote(String(node.value))} ${fault}, so the mod does not load. Give the path of its module from this file, such as "./register.ts".`;
      // Its users may get the module from a build.
      const isBuilt = kind === 'missing' && /\b(dist|build)\//.test(String(node.value));
      return { span: { start: node.start, end: node.end }, message, severity: isBuilt ? 'warning' : undefined };
    }),
};
