import { invocationsOf, nodeAt } from '../../../configuration/commands/invocations';
import type { HookSite } from '../../../configuration/hook-file';
import { pathTo } from '../../../configuration/tree';
import { isRooted } from '../../../paths';
import type { CommandHandler } from '../../../spec/handlers';
import { startsOnWindows, toShellForm } from '../platforms/exec-form-on-windows';
import { eachHook, settingFields, type Fix, type Rule } from '../rule';

const OPERATOR = /^(\|\|?|&&|>>?|2>&1|2>\/dev\/null)$/;

const NEEDS_A_SHELL = /["'\\|&;<>*~`(]|\$(?!\{CLAUDE_\w+\})/;

function fixFor(site: HookSite, { command, args = [] }: CommandHandler, safe: boolean): Fix | undefined {
  const [program = '', ...rest] = command.trim().split(/\s+/);
  if (NEEDS_A_SHELL.test(command))
    return args.length === 0
      ? { title: 'Remove "args"', safe, changes: [{ op: 'remove', path: [...pathTo(site.node), 'args'] }] }
      : undefined;
  if (!startsOnWindows(program)) return toShellForm(site, [program, ...rest, ...args], safe);
  const fields = { command: program, args: [...rest, ...args] };
  return settingFields(site, fields, { title: 'Move the arguments to "args"', safe });
}

export const execFormCommandLine: Rule = {
  id: 'exec-form-command-line',
  severity: 'error',
  description:
    'A hook with `args` (exec form) has a whole command line in `command`. Such a hook runs without a shell: `command` must be one program, and `|` or `&&` would be plain arguments. The fix moves the other words to `args`. If the line needs a shell, as `npx` does on Windows, it puts everything in `command` instead.',
  fixes: { unsafeWhere: 'it removes an empty `args`, or a file has that whole name' },
  check: eachHook((site, { project, facts }) => {
    const { handler } = site.hook;
    if (handler?.type !== 'command' || !handler.args) return [];
    const { command, args } = handler;
    const operator = args.findIndex(arg => OPERATOR.test(arg));
    if (operator >= 0 && !/\s/.test(command)) {
      const message = `With "args" there is no shell, so ${args[operator]} is handed to the program as text. Write the whole line in "command", without "args".`;
      return { span: nodeAt(site, { arg: operator }), message, severity: 'warning' };
    }

    const [first = '', ...rest] = command.trim().split(/\s+/);
    const program = invocationsOf(site.hook, { project, home: facts.home })[0]?.program.value ?? '';
    // A path may hold a space, unless what comes before the space is a file already.
    const isPath =
      (isRooted(first) || first.startsWith('${')) &&
      !/^(file|executable)$/.test(facts.kindOf(program.split(' ')[0] ?? '') ?? '');
    if (rest.length === 0 || isPath || facts.kindOf(program) === 'executable') return [];
    // A file of that very name lacks only the run bit.
    const safe = facts.kindOf(program) !== 'file';
    const fix = fixFor(site, handler, safe);
    const message =
      'With "args" there is no shell, so all of this is taken for the name of one program, and the hook fails. Keep only the program in "command".';
    return { span: nodeAt(site, {}), message, fix };
  }),
};
