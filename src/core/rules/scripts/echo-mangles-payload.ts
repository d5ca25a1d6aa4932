import { textAt } from '../../code/place';
import { codeOf } from '../hook-code';
import type { Rule } from '../rule';

export const echoManglesPayload: Rule = {
  id: 'echo-mangles-payload',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'The payload passed on with `echo` under `/bin/sh`, or with `echo -e`. That turns each `\\n` in the JSON into a newline, so any input of several lines fails to parse. The fix uses `printf`.',
  check: context =>
    codeOf(context).flatMap(code =>
      code.reading.mangling.map(at => {
        const [command, option] = /^echo( +-e)?(?= +"\$\{?\w+\}?"$)/.exec(textAt(at)) ?? [];
        const edit = command ? { ...at, end: at.start + command.length, text: `printf '%s\\n'` } : undefined;
        // In the hook's own command, the code may stand between single quotes.
        const isQuoted = !at.file.path && at.file.text.slice(0, at.start).split("'").length % 2 === 0;
        return code.hit(
          at,
          `${option ? 'echo -e' : 'Under sh, echo'} turns \\n into a newline, so the JSON breaks on any input of several lines. Use printf '%s\\n'.`,
          { title: 'Change to printf', safe: false, edit: isQuoted ? undefined : edit },
        );
      }),
    ),
};
