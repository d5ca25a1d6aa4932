import { readCommandLine, type ShellCall, type Variable } from '../../../configuration/commands/command-line';
import { pathVariables } from '../../../configuration/commands/launch';
import { pathArgument } from '../../../configuration/commands/quoting';
import type { TextEdit } from '../../../configuration/edit/change';
import { own } from '../../../spec/shape';
import { shellTextsOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

/** With braces, and around all of an argument, which is the form that PowerShell reads too. */
function quoting({ name, start, end }: Variable, text: string, calls: ShellCall[]): TextEdit {
  const written = text.slice(start, end);
  const isPlain = written === `$${name}` || written === `\${${name}}`;
  const argument = calls.flatMap(({ words }) => words.slice(1)).find(word => word.pos === start);
  const [, rest] = /^\/([\w./@+-]+)$/.exec(text.slice(end, argument?.end ?? end)) ?? [];
  if (isPlain && argument && rest) return { start, end: argument.end, text: pathArgument(name, rest) };
  return { start, end, text: isPlain ? `"\${${name}}"` : `"${written}"` };
}

export const unquotedPathVariable: Rule = {
  id: 'unquoted-path-variable',
  severity: 'warning',
  description:
    'A path variable outside quotes. In a folder with a space in its name, the shell splits the path and the hook fails; there it is an error. The fix adds the quotes. Those of one project are reported together.',
  fixes: 'safe',
  check: context => {
    const { home } = context.facts;
    const paths = { ...pathVariables(context.file.source, context.project), ...(home.includes(' ') && { HOME: home }) };
    return shellTextsOf(context)
      .filter(({ whole, language }) => !whole.file.path && !whole.inexact && language === 'sh')
      .flatMap(({ code, text, place }) => {
        const { variables, calls } = readCommandLine(text);
        const printed = calls.filter(({ words }) => words[0]?.value === 'echo').flatMap(({ words }) => words);
        return variables.flatMap((variable): Hit | [] => {
          const { name, start, end, splits } = variable;
          const path = own(paths, name);
          if (!path || !splits || printed.some(word => word.pos <= start && end <= word.end)) return [];
          const breaks = path.includes(' ');
          const message = `$${name} is not in quotes, so the hook fails ${breaks ? 'here: that path has a space' : 'wherever that path has a space'}. Put it in double quotes.`;
          const edit = quoting(variable, text, calls);
          return {
            ...code.hit(place(variable), message, {
              title: `Quote $${name}`,
              safe: true,
              runsToday: !breaks,
              edit: { ...place(edit), text: edit.text },
            }),
            severity: breaks ? 'error' : undefined,
            habit: 'no quotes',
          };
        });
      });
  },
};
