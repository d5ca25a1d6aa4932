// Tries the permission rules and the protected paths on a call, and finds the rules that refuse it before any hook is asked.
import type { Configuration } from '../../configuration/configuration';
import { sourceLabel } from '../../configuration/hook';
import { parseIfRule, type RuleSubject } from '../../configuration/matching/if-rule';
import type { RegexTester } from '../../configuration/matching/matcher';
import { coversTool, ruleMatch, type Match, type RulePlaces } from '../../configuration/matching/permission-rule';
import type { PermissionRule, Permissions } from '../../configuration/permissions';
import { below, withSlashes } from '../../paths';
import { eventNamed } from '../../spec/events';
import {
  AMBIGUOUS_NAMES,
  OWN_FOLDERS,
  PROTECTED_FILES,
  PROTECTED_FOLDERS,
  TOOL_SETTINGS,
  UNPROTECTED,
} from '../../spec/permissions';
import { isObject, type JsonObject } from '../../spec/shape';
import { ABSOLUTE_PATH_TOOLS } from '../../spec/tools';
import { quote } from '../../wording';
import { workingFolder } from './filters';
import { planRun, type CallRules, type Plan, type RunRequest } from './plan';

export interface Ruling {
  rule: PermissionRule;
  match: Match;
}

export const callIn = ({ tool_name, tool_input }: JsonObject): RuleSubject => ({
  tool: String(tool_name),
  input: isObject(tool_input) ? tool_input : {},
});

export const ruleName = ({ behavior, text, source }: PermissionRule): string =>
  `The ${behavior} rule ${quote(text)} (${sourceLabel(source)})`;

/** A rule that covers the call, or else one that may. */
export function ruling(
  behavior: PermissionRule['behavior'],
  call: RuleSubject,
  { permissions, places }: Pick<CallRules, 'permissions' | 'places'>,
): Ruling | undefined {
  const rules = permissions.rules.filter(rule => rule.behavior === behavior);
  const exceptions = rules.filter(({ text }) => parseIfRule(text)?.pattern?.startsWith('!'));
  const isExcepted = (rule: PermissionRule) =>
    !coversTool(rule, call.tool) &&
    exceptions.some(other => ruleMatch({ ...other, text: other.text.replace('(!', '(') }, call, places) !== 'no');
  const rulings = rules.map((rule): Ruling => {
    const match = ruleMatch(rule, call, places);
    return { rule, match: match === 'yes' && isExcepted(rule) ? 'maybe' : match };
  });
  return rulings.find(({ match }) => match === 'yes') ?? rulings.find(({ match }) => match === 'maybe');
}

export const mayBeProtected = (path: string): boolean =>
  withSlashes(path)
    .split('/')
    .some(name => TOOL_SETTINGS.test(name) && !UNPROTECTED.test(name));

export const isAmbiguous = (path: string): boolean =>
  withSlashes(path)
    .split('/')
    .some(name => AMBIGUOUS_NAMES.some(shape => shape.test(name)));

/** The protected folder or file that a write to this path in the project is known to touch. */
export function protectedPart(path: string, project: string): string | undefined {
  const steps = below(project, path);
  if (!steps || OWN_FOLDERS.test(steps)) return undefined;
  const names = steps.split('/');
  const folder = names.slice(0, -1).find(name => PROTECTED_FOLDERS.includes(name));
  return folder ? `${folder}/` : PROTECTED_FILES.find(name => name === names.at(-1));
}

function earlyRefusal(event: string, call: RuleSubject, permissions: Permissions, places: RulePlaces) {
  const onTool = permissions.rules.find(rule => rule.behavior === 'deny' && coversTool(rule, call.tool));
  const isPrompt = event === 'PermissionRequest';
  if (onTool || !(isPrompt || ABSOLUTE_PATH_TOOLS.includes(call.tool))) return onTool;
  // Before PreToolUse, a tool checks its path as written, and follows no link.
  const asChecked = isPrompt ? places : { ...places, realPath: (path: string) => path };
  const denial = ruling('deny', call, { permissions, places: asChecked });
  return denial?.match === 'yes' ? denial.rule : undefined;
}

/** The plan of a run that tells what becomes of a tool call, and not only what its hooks say. */
export function underRules(
  plan: Plan,
  configuration: Configuration,
  request: RunRequest,
  folders: Omit<RulePlaces, 'cwd'>,
  tryRegex: RegexTester,
): Plan {
  const { event, payload } = request;
  const prompt = eventNamed('PermissionRequest');
  if (!prompt || (event !== 'PreToolUse' && event !== prompt.name)) return plan;
  const { permissions, pluginFolders } = configuration.policy;
  const places = { ...folders, cwd: workingFolder(payload, folders.project) };
  const refusedBy = earlyRefusal(event, callIn(payload), permissions, places);
  const onPrompt = planRun(prompt, configuration, { ...request, only: undefined }, places, tryRegex);
  const promptHook = onPrompt.steps.find(step => !step.skipped)?.hook;
  const added = plan.steps.flatMap(({ hook, skipped }) => (skipped ? [] : (hook.source.plugin?.root ?? [])));
  const rules = { permissions, places, pluginFolders: [...pluginFolders, ...added], refusedBy, promptHook };

  const isInsisted =
    request.despiteRules === true || plan.steps.some(step => !step.skipped && request.anyway?.includes(step.hook.id));
  if (!refusedBy || isInsisted) return { ...plan, rules };
  const skipped = 'A deny rule refuses the call first.';
  return { steps: plan.steps.map(step => (step.skipped ? step : { ...step, skipped })), others: [], rules };
}

/** The payload of a sample, in the mode in which the settings start a session. */
export const inDefaultMode = (payload: JsonObject, { policy }: Configuration): JsonObject =>
  'permission_mode' in payload ? { ...payload, permission_mode: policy.permissions.mode } : payload;
