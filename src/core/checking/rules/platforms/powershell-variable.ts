import { shellLineOf, spanAt } from '../../../configuration/commands/invocations';
import { pathVariables } from '../../../configuration/commands/launch';
import type { HookSite } from '../../../configuration/hook-file';
import { reachesWindows } from '../commands/script-uses';
import { replacing } from '../hook-code';
import { eachHook, settingFields, type Fix, type Hit, type Rule, type RuleContext } from '../rule';

/** The first two alternatives pass over text in which PowerShell expands nothing. */
const POWERSHELL_TOKEN = /`.|'[^']*'|"(?:`.|[^"`])*"|\$\w+/gs;
const REAL_PROGRAM = /^(node|python3?|uv|bun|deno)$/;
const PLAIN_WORD = /^(\$\{CLAUDE_\w+\})?[\w./:=@+-]*$/;

function bareVariables(command: string): { name: string; start: number; end: number }[] {
  return [...command.matchAll(POWERSHELL_TOKEN)]
    .filter(([token]) => /^["$]/.test(token))
    .flatMap(({ 0: token, index: offset }) =>
      [...token.matchAll(/(?<!`)\$(\w+)/g)].map(({ 0: whole, 1: name = '', index }) => ({
        name,
        start: offset + index,
        end: offset + index + whole.length,
      })),
    );
}

function inPowerShell(site: HookSite, command: string, { file, project }: RuleContext): Hit[] {
  const paths = pathVariables(file.source, project);
  const isAssigned = (name: string) => new RegExp(`\\$${name}\\s*=`).test(command);
  return bareVariables(command)
    .filter(({ name }) => Object.hasOwn(paths, name) && !isAssigned(name))
    .map(({ name, ...at }) => ({
      span: spanAt(file, site, at),
      message: `PowerShell takes $${name} for a variable of its own, which is empty, so the path leads nowhere. Write \${${name}}.`,
      fix: replacing(site, at, `\${${name}}`, { title: `Change to \${${name}}`, safe: true }),
    }));
}

/** For one call of a real program with plain words. Exec form needs neither shell. */
function toExecForm(site: HookSite, command: string): Fix | undefined {
  const words = command.trim().split(/ +/);
  const [program = '', ...args] = words.map(word => word.replace(/\$(\w+)/, '${$1}').replace(/"([^"]*)"/g, '$1'));
  if (!REAL_PROGRAM.test(program) || !args.every(arg => PLAIN_WORD.test(arg))) return undefined;
  return settingFields(site, { command: program, args }, { title: 'Change to exec form', safe: false });
}

function withoutGitBash(site: HookSite, command: string, { file, project }: RuleContext): Hit | [] {
  const paths = pathVariables(file.source, project);
  const bare = shellLineOf(site.hook)?.variables.find(
    ({ name, start }) => Object.hasOwn(paths, name) && command[start + 1] !== '{',
  );
  if (!bare) return [];
  const fix = toExecForm(site, command);
  const remedy = fix ? 'Use exec form, which needs no shell.' : 'If it needs Git Bash, say so with "shell": "bash".';
  return {
    span: spanAt(file, site, bare),
    severity: 'hint',
    message: `On Windows without Git Bash, PowerShell runs this, and there $${bare.name} is empty, so the hook fails. ${remedy}`,
    fix,
    cause: fix ? undefined : 'needs Git Bash',
  };
}

export const powershellVariable: Rule = {
  id: 'powershell-variable',
  severity: 'error',
  description:
    '`$CLAUDE_PROJECT_DIR`, or a plugin\'s path variable, without braces in a command that PowerShell runs. It is empty there. With `"shell": "powershell"` that is an error on every platform, and the fix adds the braces. With no `shell` it is a hint, since Windows uses PowerShell only where Git Bash is missing, and the fix changes a plain command to exec form.',
  fixes: { unsafeWhere: 'it changes the hook to exec form' },
  check: eachHook((site, context) => {
    const { handler } = site.hook;
    if (handler?.type !== 'command' || handler.args) return [];
    if (handler.shell === 'powershell') return inPowerShell(site, handler.command, context);
    return !handler.shell && reachesWindows(context) ? withoutGitBash(site, handler.command, context) : [];
  }),
};
