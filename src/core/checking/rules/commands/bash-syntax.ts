import { pathTo, type Change } from '../../../configuration/edit/change';
import { firstBashism } from '../../../configuration/commands/bashisms';
import { singleQuoted } from '../../../configuration/commands/quoting';
import { shellTextsOf } from '../hook-code';
import { onlyOnWindows, reachesWindows } from '../platforms/audience';
import type { Hit, Rule } from '../rule';

export const bashSyntax: Rule = {
  id: 'bash-syntax',
  severity: 'warning',
  description:
    'Bash syntax that `/bin/sh` will read, in a command or a script. On Debian and Ubuntu that is dash, which fails on it, sometimes with exit 2. The fix has bash run it.',
  fixes: 'unsafe',
  check: context =>
    shellTextsOf(context).flatMap(({ code, text, language, start, place }): Hit | [] => {
      const { handler, site } = code;
      const found = language === 'sh' && !onlyOnWindows(context) && firstBashism(text);
      if (!found) return [];
      const message = (remedy: string) =>
        `${found.what} needs bash, but sh runs this, and on Debian and Ubuntu that is dash. ${remedy}`;
      if (start === 'direct') {
        const firstLine = /^#!.*/.exec(text)?.[0];
        const options = firstLine?.replace(/^#!\s*(\S*env\s+)?\S+/, '').trim();
        const edit = {
          ...place({ start: 0, end: firstLine?.length ?? 0 }),
          text: `#!/usr/bin/env bash${firstLine ? '' : '\n'}`,
        };
        return code.hit(
          place(found),
          message('Start the script with #!/usr/bin/env bash.'),
          options ? undefined : { title: 'Run it with bash', safe: false, edit },
        );
      }
      const hit = code.hit(place(found), message('Have bash run it.'));
      if (text !== handler.command) return hit;
      const path = pathTo(site.node);
      // On Windows, only Git Bash itself is sure to have its bash on PATH.
      const fields = reachesWindows(context)
        ? { command: `bash -c ${singleQuoted(text)}`, shell: 'bash' }
        : { command: 'bash', args: ['-c', text] };
      const changes = Object.entries(fields).map(([name, value]): Change => ({
        op: 'set',
        path: [...path, name],
        value: value as unknown,
      }));
      return { ...hit, fix: { title: 'Run it with bash', safe: false, changes } };
    }),
};
