import { pathVariables } from '../../dry-run/launch';
import { readCommandLine } from '../../shell/command-line';
import { own } from '../../spec/shape';
import { shellTextsOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

export const unquotedPathVariable: Rule = {
  id: 'unquoted-path-variable',
  severity: 'warning',
  description:
    'A path variable outside quotes. In a folder with a space in its name, the shell splits the path and the hook fails; there it is an error. The fix adds the quotes.',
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
          const edit = { ...place(variable), text: `"${text.slice(start, end)}"` };
          return {
            ...code.hit(place(variable), message, { title: `Quote $${name}`, safe: true, edit }),
            severity: breaks ? 'error' : undefined,
          };
        });
      });
  },
};
