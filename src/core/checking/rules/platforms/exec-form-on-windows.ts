import { basename, extname } from 'pathe';
import { nodeAt } from '../../../configuration/commands/invocations';
import { pathArgument, pathProgram } from '../../../configuration/commands/quoting';
import type { Change } from '../../../configuration/edit/change';
import type { HookSite } from '../../../configuration/hook-file';
import { pathTo } from '../../../configuration/tree';
import type { CommandHandler } from '../../../spec/handlers';
import { CMD_SHIMS } from '../../../spec/platforms';
import { own } from '../../../spec/shape';
import { reachesWindows } from '../commands/script-uses';
import { settingFields, type Fix, type Hit, type Rule } from '../rule';

const INTERPRETERS: Record<string, string> = { '.js': 'node', '.mjs': 'node', '.cjs': 'node' };
const SCRIPT = /\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl|ps1|cmd|bat)$/i;
const BELOW_VARIABLE = /^\$\{(CLAUDE_\w+)\}\/(.+)$/;

const isShim = (command: string) => CMD_SHIMS.includes(command) || /node_modules\/\.bin\/[\w-]+$/.test(command);

export const startsOnWindows = (command: string): boolean => !isShim(command) && !SCRIPT.test(command);

/** The word as a shell must be given it, where that is plain. */
function forShell(word: string, index: number): string | undefined {
  const [, variable, rest] = BELOW_VARIABLE.exec(word) ?? [];
  if (variable && rest && !rest.includes('$')) return (index === 0 ? pathProgram : pathArgument)(variable, rest);
  return /^[\w./:=@+-]+$/.test(word) ? word : undefined;
}

/** Changes a hook that has `args` into one in shell form that runs these words, where they are plain. */
export function toShellForm({ node, hook }: HookSite, words: string[], safe: boolean): Fix | undefined {
  const written = words.map(forShell);
  const needsPowerShell = hook.written.shell === 'powershell' || words[0]?.endsWith('.ps1');
  if (written.includes(undefined) || needsPowerShell) return undefined;
  const changes: Change[] = [
    { op: 'set', path: [...pathTo(node), 'command'], value: written.join(' ') },
    { op: 'remove', path: [...pathTo(node), 'args'] },
  ];
  return { title: 'Change to shell form', safe, changes };
}

function fixFor(site: HookSite, { command, args = [] }: CommandHandler): Fix | undefined {
  const interpreter = own(INTERPRETERS, extname(command));
  if (!interpreter) return toShellForm(site, [command, ...args], false);
  const fields = { command: interpreter, args: [command, ...args] };
  return settingFields(site, fields, { title: `Run it with ${interpreter}`, safe: false });
}

export const execFormOnWindows: Rule = {
  id: 'exec-form-on-windows',
  severity: 'error',
  description:
    'A script, or a `.cmd` shim such as `npx`, as the `command` of a hook that has `args`. Without a shell, Windows starts only real programs such as `node.exe`, so the hook fails there. The fix has `node` run a JavaScript file, and changes anything else to shell form.',
  fixes: 'unsafe',
  check: context =>
    (reachesWindows(context) ? context.file.sites : []).flatMap((site): Hit | [] => {
      const { handler } = site.hook;
      if (handler?.type !== 'command' || !handler.args) return [];
      const { command } = handler;
      const isCommandLine = /^[\w.-]+\s/.test(command);
      if (isCommandLine || startsOnWindows(command)) return [];
      const what = isShim(command) ? 'a .cmd file there' : 'a script';
      return {
        span: nodeAt(site, {}),
        message: `With "args", Windows starts only real programs, and ${basename(command)} is ${what}, so the hook fails on Windows. Put the program that runs it in "command", or leave "args" out.`,
        fix: fixFor(site, handler),
      };
    }),
};
