// Keeps the hooks of a case with a project of its own out of their plugin's checkout and data.
import { basename, join } from 'node:path';
import type { Hook } from '../../core/configuration/hook';
import { folderOf } from '../../core/paths';
import { pluginRootOf } from '../files/locations';
import { pluginDataDir } from '../files/plugins-folder';

/** In the scratch folder, what stands in for Claude Code's folder of plugins. */
export const scratchPluginsFolder = (scratch: string): string => join(scratch, 'plugins');

/** Gives each plugin an empty data folder, where Claude Code puts that of a plugin which it is handed by path. */
export const withScratchData = (hooks: Hook[], scratch: string): Hook[] =>
  hooks.map(hook => {
    const { plugin } = hook.source;
    if (!plugin) return hook;
    const data = pluginDataDir(scratchPluginsFolder(scratch), `${plugin.name}@inline`);
    return { ...hook, source: { ...hook.source, plugin: { ...plugin, data } } };
  });

/** Points CLAUDE_PLUGIN_ROOT at a copy. `copy` makes one at the path that it is offered, or names one that exists. */
export function withScratchRoots(hooks: Hook[], scratch: string, copy: (root: string, to: string) => string): Hook[] {
  const copies = new Map<string, string>();
  const copyOf = (root: string) => {
    const offered = join(scratch, `checkout-${copies.size + 1}`, basename(root));
    const made = copies.get(root) ?? copy(root, offered);
    copies.set(root, made);
    return made;
  };
  return hooks.map(hook => {
    const { source } = hook;
    if (!hasRoot(hook)) return hook;
    return source.plugin
      ? { ...hook, source: { ...source, plugin: { ...source.plugin, root: copyOf(source.plugin.root) } } }
      : { ...hook, source: { ...source, skillCopy: copyOf(folderOf(source.path)) } };
  });
}

/** A loose file of hooks may lie in any folder, which is too much to copy unless the hook asks for it. */
function hasRoot({ source: { plugin, scope, path }, written }: Hook): boolean {
  if (!plugin && scope !== 'skill') return false;
  return (
    !!pluginRootOf(path) || basename(path) === 'SKILL.md' || JSON.stringify(written).includes('CLAUDE_PLUGIN_ROOT')
  );
}
