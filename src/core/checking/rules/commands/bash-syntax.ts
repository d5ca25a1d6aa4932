import type { SyntaxNode } from 'unbash';
import { readCommandLine, spanOf } from '../../../configuration/commands/command-line';
import { singleQuoted } from '../../../configuration/commands/quoting';
import type { Span } from '../../../configuration/tree';
import { shellTextsOf } from '../hook-code';
import { settingFields, type Hit, type Rule } from '../rule';
import { onlyOnWindows, reachesWindows } from './script-uses';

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
      // On Windows, only Git Bash itself is sure to have its bash on PATH.
      const fields = reachesWindows(context)
        ? { command: `bash -c ${singleQuoted(text)}`, shell: 'bash' }
        : { command: 'bash', args: ['-c', text] };
      return { ...hit, fix: settingFields(site, fields, { title: 'Run it with bash', safe: false }) };
    }),
};

const BASH_BUILTINS = ['source', 'declare', 'typeset', 'let', 'shopt', 'mapfile', 'readarray', 'pushd', 'popd'];

function bashism(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'TestCommand':
      return '[[ … ]]';
    case 'HereString':
      return '<<<';
    case 'ProcessSubstitution':
      return `${node.operator}( … )`;
    case 'ArrayValue':
      return 'An array';
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
      return '(( … ))';
    case 'Redirect':
      return node.operator.startsWith('&') ? node.operator : undefined;
    case 'Pipeline':
      return node.operators.includes('|&') ? '|&' : undefined;
    case 'ParameterExpansion':
      return node.index || /^(Replace|Slice|CaseModification)$/.test(node.operation?.type ?? '')
        ? node.text
        : undefined;
    case 'Command': {
      const name = node.name?.value ?? '';
      const has = (text: string) => node.args.some(arg => arg.text === text);
      if (BASH_BUILTINS.includes(name)) return name;
      if (name === 'set' && has('pipefail')) return 'pipefail';
      return (name === '[' || name === 'test') && has('==') ? '== in a test' : undefined;
    }
    default:
      return undefined;
  }
}

/** The first thing in shell text that dash, the /bin/sh of Debian and Ubuntu, does not understand. */
function firstBashism(text: string): (Span & { what: string }) | undefined {
  for (const node of readCommandLine(text).nodes) {
    const what = bashism(node);
    if (what) return { ...spanOf(node), what };
  }
  return undefined;
}
