import { sourceLabel, type Hook } from '../../../configuration/hook';
import { duplicateKey } from '../../../configuration/identity';
import { headOf } from '../../../configuration/tree';
import { eventNamed } from '../../../spec/events';
import type { Rule } from '../rule';

/** One handler under two different matchers is a way to write "or", and no mistake. */
function keyOf(hook: Hook): string | undefined {
  const key = hook.dropped ? undefined : duplicateKey(hook);
  const takesAll = !eventNamed(hook.event)?.matcher || ['', '*', '.*'].includes(hook.matcher ?? '');
  return key && key + (takesAll ? '' : hook.matcher);
}

export const duplicateHook: Rule = {
  id: 'duplicate-hook',
  severity: 'warning',
  description:
    "The same handler is listed twice for the same event and matcher, in one file or in two settings files. Claude Code runs only the last copy, with that copy's `timeout` and `async`. If one copy is in your personal settings, that one is reported.",
  check({ file, files }) {
    if (file.sites.length === 0) return [];
    const peers =
      file.source.format === 'frontmatter'
        ? [file]
        : files.filter(
            ({ source }) => source.format !== 'frontmatter' && source.plugin?.root === file.source.plugin?.root,
          );
    const isShared = ({ source }: Hook) => source.scope === 'project' || source.scope === 'managed';
    const keys = new Map(peers.flatMap(peer => peer.sites).map(({ hook }) => [hook, keyOf(hook)]));
    const originals = new Map<string | undefined, Hook>();
    for (const [hook, key] of keys) {
      const original = originals.get(key);
      if (key && (!original || (isShared(hook) && !isShared(original)))) originals.set(key, hook);
    }
    return file.sites.flatMap(({ hook, node }) => {
      const original = originals.get(keys.get(hook));
      if (!original || original === hook) return [];
      const where = original.source === hook.source ? '' : ` of the ${sourceLabel(original.source)} file`;
      return {
        span: headOf(node),
        message: `This repeats the hook on line ${original.line}${where}. Claude Code runs them once, not twice. Remove one.`,
      };
    });
  },
};
