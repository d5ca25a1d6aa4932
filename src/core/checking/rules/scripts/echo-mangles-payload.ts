import { textAt } from '../../code/place';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

function messageFor(command: string): string {
  const breaks = 'so the JSON breaks on any input of several lines';
  if (/^(\w+=\S* +)*read\b/.test(command))
    return 'Without -r, read drops backslashes, so the JSON breaks on any input with a quote. Use read -r.';
  if (command.startsWith('printf')) return `printf takes this for its format, ${breaks}. Put '%s\\n' before it.`;
  return `${/^echo +-\w*e/.test(command) ? 'echo -e' : 'Under sh, echo'} turns \\n into a newline, ${breaks}. Use printf '%s\\n'.`;
}

export const echoManglesPayload: Rule = {
  id: 'echo-mangles-payload',
  severity: 'warning',
  fixes: 'unsafe',
  description:
    'The payload passed on with `echo` under `/bin/sh`, with `echo -e` or as the format of `printf`. That turns each `\\n` in the JSON into a newline, so any input of several lines fails to parse. `read` without `-r` breaks it too. The fix replaces `echo` with `printf`.',
  check: eachCode(code =>
    code.reading.mangling.map(at => {
      const [command] = /^echo(?: +-e)?(?= +"\$\{?\w+\}?"$)/.exec(textAt(at)) ?? [];
      const edit = command ? { ...at, end: at.start + command.length, text: `printf '%s\\n'` } : undefined;
      // In the hook's own command, the code may stand between single quotes.
      const isQuoted = !at.file.path && at.file.text.slice(0, at.start).split("'").length % 2 === 0;
      return code.hit(at, messageFor(textAt(at)), {
        title: 'Change to printf',
        safe: false,
        edit: isQuoted ? undefined : edit,
      });
    }),
  ),
};
