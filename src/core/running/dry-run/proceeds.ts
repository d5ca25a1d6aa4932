// What finally becomes of a tool call, once hooks, permission rules and the mode are counted.
import type { RuleSubject } from '../../configuration/matching/if-rule';
import { commandOf, coversTool, fileOf, ruleAllowing, wordsIn } from '../../configuration/matching/permission-rule';
import { commandsIn } from '../../configuration/matching/command-rule';
import { hookName } from '../../configuration/hook';
import type { PermissionRule } from '../../configuration/permissions';
import { below, isInside, pathWithHome } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { WRITING_PROGRAMS } from '../../spec/permissions';
import { isFileTool } from '../../spec/tools';
import { quote } from '../../wording';
import { callIn, isAmbiguous, mayBeProtected, protectedPart, ruleName, ruling, type Ruling } from './call-rules';
import type { Conclusions, Reason } from './conclusions';
import type { CallRules } from './plan';

export type Proceeds = 'yes' | 'asks' | 'no' | 'unknown';

export interface Fate {
  proceeds: Proceeds;
  /** The rules and modes that settle it, or that leave it open. */
  reasons: Reason[];
  /** What must happen for the hooks to be asked at all. */
  condition?: string;
}

interface Check extends CallRules {
  /** With the input that the hooks leave. */
  call: RuleSubject;
  mode: string;
  answer: Conclusions['permission'];
}

const fate = (proceeds: Proceeds, ...texts: string[]): Fate => ({ proceeds, reasons: texts.map(text => ({ text })) });

const byRule = (proceeds: Proceeds, rule: PermissionRule, does = 'covers this call'): Fate => ({
  proceeds,
  reasons: [{ text: `${ruleName(rule)} ${does}.`, file: rule.source.path, line: rule.line, rule: rule.text }],
});

const byRuling = (proceeds: Proceeds, { rule, match }: Ruling): Fate =>
  match === 'yes' ? byRule(proceeds, rule) : byRule('unknown', rule, 'may cover this call');

/**
 * Undefined for an event that does not come before a tool call. Without `rules`, only hooks are counted.
 * `inDoubt`: what the hooks answer is not known.
 */
export function fateOf(event: EventSpec, report: Conclusions, inDoubt: boolean, rules?: CallRules): Fate | undefined {
  if (event.name !== 'PreToolUse' && event.name !== 'PermissionRequest') return undefined;
  if (rules?.refusedBy) return byRule('no', rules.refusedBy, 'refuses this call before any hook is asked');
  if (!rules) return fate(report.blocked ? 'no' : 'unknown');

  const { payload, updatedInput, permission: answer, others } = report;
  const call = callIn({ ...payload, tool_input: updatedInput ?? payload.tool_input });
  const mode = typeof payload.permission_mode === 'string' ? payload.permission_mode : 'default';
  const check = { ...rules, call, mode, answer };
  const runsEitherWay = answer === 'allow' && !updatedInput;
  if (event.name === 'PermissionRequest' && !runsEitherWay) {
    const unprompted = withoutPrompt({ ...check, call: callIn(payload), answer: null });
    if (unprompted) return unprompted;
  }
  if (report.blocked) return fate('no');
  const denial = ruling('deny', call, rules);
  const found =
    (denial && byRuling('no', denial)) ??
    confinement(check) ??
    (event.name === 'PreToolUse' ? afterPreToolUse(check) : afterPrompt(check, !!updatedInput));
  // Another hook may block the call, or rewrite it.
  return inDoubt || others > 0 ? { ...found, proceeds: 'unknown' } : found;
}

function isInProject({ call, places }: Check): boolean {
  const file = fileOf(call, places);
  return !!file && isInside(places.project, file) && isInside(places.realPath(places.project), places.realPath(file));
}

const confinement = (check: Check): Fate | undefined =>
  check.permissions.confined && !check.call.tool.startsWith('mcp__') && !isInProject(check)
    ? fate('unknown', 'The settings refuse some calls outside the working folders.')
    : undefined;

/** A call that is allowed as it stands comes to no prompt, and so to no PermissionRequest hook. */
function withoutPrompt(check: Check): Fate | undefined {
  if (demandForPrompt(check)) return undefined;
  const { proceeds, reasons } = approval(check);
  if (proceeds !== 'yes' && !reasons.some(({ rule }) => rule)) return undefined;
  const text = 'A call that needs no approval fires no PermissionRequest, unless a PreToolUse hook asks about it.';
  return { proceeds: 'unknown', reasons: [...reasons, { text }], condition: 'if Claude Code asks about the call' };
}

function afterPrompt(check: Check, isRewritten: boolean): Fate {
  if (check.mode === 'dontAsk') return fate('unknown', 'The mode "dontAsk" refuses a call in place of this prompt.');
  if (check.answer !== 'allow') return fate(check.permissions.deniesPrompts ? 'unknown' : 'asks');
  const asking = isRewritten && ruling('ask', check.call, check);
  return asking ? byRuling('unknown', asking) : fate(isModelled(check.call) ? 'yes' : 'unknown');
}

/** Other tools have checks of their own, or need the person whatever is allowed. */
const isModelled = ({ tool }: RuleSubject) =>
  isFileTool(tool) || tool.startsWith('mcp__') || ['Bash', 'Glob', 'Grep', 'WebFetch', 'WebSearch'].includes(tool);

function afterPreToolUse(check: Check): Fate {
  const { answer, mode, permissions, promptHook } = check;
  const demand = demandForPrompt(check);
  // A hook's question is put even in dontAsk mode.
  const asksAnyway = answer === 'ask' && demand?.proceeds !== 'asks' && !(demand && mode === 'dontAsk');
  const found = asksAnyway ? fate('asks') : (demand ?? approval(check));
  if (found.proceeds !== 'asks') return found;

  const then = (proceeds: Proceeds, reason: Reason) => ({ proceeds, reasons: [...found.reasons, reason] });
  if (mode === 'dontAsk' && !asksAnyway) return then('no', { text: 'The mode "dontAsk" refuses in place of asking.' });
  if (permissions.deniesPrompts) return then('unknown', { text: '"denyInsteadOfPrompting" may refuse the call.' });
  if (!promptHook) return found;
  const text = `${hookName(promptHook)}, on PermissionRequest, may answer in your place.`;
  return then('unknown', { text, file: promptHook.source.path, line: promptHook.line });
}

/** What neither a hook's allow nor an allow rule gets past. */
function demandForPrompt(check: Check): Fate | undefined {
  const { call, mode, places, permissions } = check;
  const asking = ruling('ask', call, check);
  // In the sandbox, a command may get past an ask rule on the whole tool.
  if (asking) return byRuling(permissions.sandboxed && coversTool(asking.rule, 'Bash') ? 'unknown' : 'asks', asking);
  if (!isModelled(call)) return fate('unknown');
  if (!['default', 'acceptEdits', 'plan', 'dontAsk', 'bypassPermissions'].includes(mode))
    return fate('unknown', `In the mode ${quote(mode)}, Claude Code judges the call itself.`);
  if (['Read', 'Glob', 'Grep'].includes(call.tool)) return undefined;

  const file = fileOf(call, places);
  const real = file && places.realPath(file);
  const isSuspect =
    file && real ? [file, real].some(mayBeProtected) || mayAskToChange(file, check) : mayNeedSafetyCheck(check);
  if (mode === 'plan')
    return file && !isSuspect
      ? fate('asks', 'In plan mode, Claude Code asks before a file is changed.')
      : fate('unknown', 'In plan mode, Claude Code judges the call itself.');
  const part = real && protectedPart(real, places.realPath(places.project));
  if (part && mode !== 'bypassPermissions')
    return fate('asks', `Claude Code protects ${part}, whatever a hook allows.`);
  return isSuspect ? fate('unknown', 'Claude Code may protect a path in this call.') : undefined;
}

/** The way to a sample's file does not count: a temporary folder on Windows often has a name such as `RUNNER~1`. */
const hasAmbiguousName = (file: string, { places }: Check) => isAmbiguous(below(places.scratch, file) ?? file);

function mayAskToChange(file: string, check: Check): boolean {
  const { realPath } = check.places;
  return hasAmbiguousName(file, check) || check.pluginFolders.some(root => isInside(realPath(root), realPath(file)));
}

/** Claude Code asks about a command that writes to a protected path, or removes the project or a folder above it. */
function mayNeedSafetyCheck(check: Check): boolean {
  const { call, places } = check;
  if (call.tool !== 'Bash') return false;
  const words = wordsIn(commandOf(call));
  const removes = words.some(word => /(^|\/)rm(dir)?$/.test(word));
  if (removes && words.some(word => word === 'cd' || /^[/~]|[*$]|\.\.|^\.\/?$/.test(word))) return true;
  const writes = commandOf(call).includes('>') || words.some(word => WRITING_PROGRAMS.includes(word));
  if (writes && words.some(word => mayAskToChange(pathWithHome(places.cwd, places.home, word), check))) return true;
  return words.some(mayBeProtected) || !commandsIn(commandOf(call), places.home);
}

function approval(check: Check): Fate {
  const { call, mode, answer, permissions } = check;
  if (answer === 'allow') return fate('yes');
  if (mode === 'bypassPermissions') return fate('yes', 'The mode "bypassPermissions" allows this call.');
  const file = fileOf(call, check.places);
  if (file && hasAmbiguousName(file, check))
    return fate('unknown', 'Claude Code may ask about a path with such a name.');
  if (isInProject(check) && call.tool === 'Read') return fate('yes');
  if (isInProject(check) && mode === 'acceptEdits') return fate('yes', 'The mode "acceptEdits" allows this call.');

  const rules = permissions.rules.filter(({ behavior }) => behavior === 'allow');
  const allowingAmong = (some: PermissionRule[]) => {
    const found = ruling('allow', call, { ...check, permissions: { ...permissions, rules: some } });
    if (found?.match === 'yes') return found.rule;
    return call.tool === 'Bash' ? ruleAllowing(commandOf(call), some) : undefined;
  };
  const own = allowingAmong(rules.filter(({ source }) => source.scope !== 'project'));
  if (own) return byRule('yes', own);
  const shared = allowingAmong(rules);
  if (shared) return byRule('unknown', shared, 'covers this call, if you have trusted the folder in Claude Code');
  // In other modes, the person may have allowed it for the session. Some commands and reads need no rule.
  const needsRule = call.tool.startsWith('mcp__') || isInProject(check);
  return fate(mode === 'dontAsk' && needsRule && !ruling('allow', call, check) ? 'asks' : 'unknown');
}
