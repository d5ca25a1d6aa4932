import type { Hook } from '../../../configuration/hook';
import { matchingValues } from '../../../configuration/matching/matcher';
import { child } from '../../../configuration/tree';
import { hasPowerShellTool, POWERSHELL_TOOL_SWITCH } from '../../../spec/platforms';
import { blocksIn } from '../../code/questions';
import { reachesWindows } from '../commands/script-uses';
import { codeOf, type HookCode } from '../hook-code';
import { matcherFix, matchersOf } from '../matching/matchers';
import type { Hit, Rule, RuleContext } from '../rule';

const isCommandGuard = ({ event, handler, reading }: HookCode) =>
  event.name === 'PreToolUse' && !handler.async && blocksIn(reading).length > 0;

const conditionOf = ({ written }: Hook) => (typeof written.if === 'string' ? written.if : '');

/** A hook that is written for the PowerShell tool alone shows that the two shells are guarded apart. */
function hasPowerShellGuard({ files }: RuleContext): boolean {
  const guardsPowerShell = (hook: Hook) =>
    conditionOf(hook).startsWith('PowerShell') || /^(?!.*Bash).*PowerShell/.test(hook.matcher ?? '');
  return files.some(({ sites }) => sites.some(({ hook }) => hook.event === 'PreToolUse' && guardsPowerShell(hook)));
}

function hitFor(code: HookCode, context: RuleContext, where: string): Hit | [] {
  const { site, reading } = code;
  const tools = matchingValues(site.hook.matcher, ['Bash', 'PowerShell'], { tools: true }, context.facts.tryRegex);
  if (!tools?.includes('Bash')) return [];
  const message = (remedy: string) =>
    `${where}, Claude runs commands with the PowerShell tool, and this guard sees only Bash, so they go unchecked. ${remedy}`;

  const condition = conditionOf(site.hook).startsWith('Bash') && child(site.node, 'if');
  if (condition) {
    const remedy = 'Match "Bash|PowerShell", and add a second handler with "if": "PowerShell(…)".';
    return { span: condition, message: message(remedy), cause: 'if' };
  }
  const matcher = matchersOf(context.file).find(({ group }) => group.node === site.node.parent?.parent);
  if (matcher && !tools.includes('PowerShell')) {
    const widened = matcher.parsed.kind === 'names' && matcher.text.replace(/\bBash\b/, 'Bash|PowerShell');
    return {
      span: matcher.node,
      message: message('Match "Bash|PowerShell", and teach the guard the forms of PowerShell.'),
      fix: widened ? matcherFix(matcher, widened, { safe: false }) : undefined,
    };
  }
  const test = reading.comparisons.find(({ field, pattern }) => field.join() === 'tool_name' && pattern === 'Bash');
  const readsCommand = reading.reads.some(({ path }) => path.join('.') === 'tool_input.command');
  if (!test || !readsCommand || reading.live.includes('PowerShell')) return [];
  return code.hit(test.at, message('Accept the tool name "PowerShell" too.'));
}

export const bashOnlyGuard: Rule = {
  id: 'bash-only-guard',
  severity: 'warning',
  description:
    'A PreToolUse guard that sees `Bash` and not `PowerShell`, because of its matcher, its `if` or a test of `tool_name` in its code. On Windows, and wherever `CLAUDE_CODE_USE_POWERSHELL_TOOL` is `1`, Claude runs commands with the PowerShell tool. The fix widens the matcher.',
  fixes: 'unsafe',
  check(context) {
    const setting = context.policy.env[POWERSHELL_TOOL_SWITCH];
    if (!hasPowerShellTool(setting, reachesWindows(context)) || hasPowerShellGuard(context)) return [];
    const where = setting === '1' ? `With ${POWERSHELL_TOOL_SWITCH}` : 'On Windows';
    return codeOf(context)
      .filter(isCommandGuard)
      .flatMap(code => hitFor(code, context, where));
  },
};
