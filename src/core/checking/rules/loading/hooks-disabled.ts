import { silencedBy } from '../../../configuration/configuration';
import { entryNamed } from '../../../configuration/tree';
import { plural } from '../../../wording';
import type { Rule } from '../rule';

export const hooksDisabled: Rule = {
  id: 'hooks-disabled',
  severity: 'warning',
  description: 'Hooks that load but never run, because of `disableAllHooks` in any settings file or a managed policy.',
  check({ file, files, policy }) {
    const theSwitch = policy.disabledBy === file.source && entryNamed(file.root, 'disableAllHooks');
    if (theSwitch) {
      const count = files.flatMap(other =>
        !other.ignored && silencedBy(policy, other.source) ? other.sites : [],
      ).length;
      return count > 0
        ? [
            {
              span: theSwitch.keySpan,
              message: `This switches off ${plural(count, 'hook')}, guards included. Remove it to run them again.`,
            },
          ]
        : [];
    }
    const why = file.sites.length > 0 && silencedBy(policy, file.source);
    const hooks = entryNamed(file.root, 'hooks');
    return why && hooks ? [{ span: hooks.keySpan, message: `None of these hooks run. ${why}` }] : [];
  },
};
