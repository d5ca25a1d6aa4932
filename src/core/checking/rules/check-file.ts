import { hookName } from '../../configuration/hook';
import { located, locator, type Position } from '../../configuration/lines';
import { headOf, type Span } from '../../configuration/tree';
import { groupBy } from '../../group-by';
import { memoByText } from '../../memo';
import { maskedAbout } from '../../secrets';
import { OverLimit } from '../code/meter';
import { RULES } from './all-rules';
import { checkLimit } from './commands/check-limit';
import { couldNotAnalyse, failedOn } from './loading/could-not-analyse';
import type { Facts, Fix, Hit, Rule, RuleContext, Severity } from './rule';
import { fixJudge } from './safety/judge-fixes';

export type Overrides = ReadonlyMap<string, Severity | 'off'>;

export interface Finding {
  rule: string;
  severity: Severity;
  /** A hook file, or a script that one of its hooks runs. */
  file: string;
  span: Span;
  start: Position;
  end: Position;
  message: string;
  fix?: Fix;
  cause?: string;
  habit?: string;
  /** For a finding in a script. */
  hook?: { id: string; name: string; event: string; file: string; line: number };
  /** For a finding in a script: every hook for which it holds. */
  hookIds?: string[];
}

/** The only rules that make sense in a file that is not read, or whose shape is a guess. */
const UNREAD = ['unread-file'];
const SWITCHED_OFF = ['guard-switched-off'];
const UNPARSED = ['syntax-error', 'comment', 'trailing-comma', 'unreadable-file'];

const MOST_HITS = 5000;
const MOST_SLOW_REGEXES = 10;

const scriptLocator = memoByText(locator);

export function checkFile(context: RuleContext, overrides: Overrides): Finding[] {
  const { source, problems } = context.file;
  const unparsed = problems.some(({ kind }) => kind === 'syntax' || kind === 'unreadable');
  const whenParsed = source.format === 'switched-off' ? SWITCHED_OFF : undefined;
  const isUnread = source.unread && (source.format === 'settings' || source.format === 'frontmatter');
  const whenInLimits = isUnread ? UNREAD : unparsed ? UNPARSED : whenParsed;
  const only = context.readings.passedOver.has(context.file) ? [checkLimit.id] : whenInLimits;
  const rules = RULES.filter(({ id }) => (only?.includes(id) ?? true) && overrides.get(id) !== 'off');

  const findings = rules.flatMap(rule => findingsOf(rule, context, overrides));
  // A fix takes a file's hooks to be at its top.
  if (source.isEntry) return findings.map(finding => ({ ...finding, fix: undefined }));
  const judged = fixJudge(context);
  return findings.map(finding => {
    try {
      return finding.fix ? { ...finding, fix: judged(finding.fix) } : finding;
    } catch (error) {
      context.facts.logError?.(error);
      return { ...finding, fix: undefined };
    }
  });
}

/** For one check. Each regex that backtracks uses up its whole time limit, so only a few are tried. */
export function withRegexLimit(facts: Facts): Facts {
  const slow = new Set<string>();
  const tryRegex: Facts['tryRegex'] = (regex, subjects) => {
    if (slow.size > MOST_SLOW_REGEXES) throw new OverLimit(`over ${MOST_SLOW_REGEXES} matchers take too long to try`);
    const results = facts.tryRegex(regex, subjects);
    if (!results) slow.add(regex.source);
    return results;
  };
  return { ...facts, tryRegex };
}

function findingsOf(rule: Rule, context: RuleContext, overrides: Overrides): Finding[] {
  const cutShort = (why: string) => {
    const hit = { span: { start: 0, end: 0 }, message: `This file was not checked in full, because ${why}.` };
    return overrides.get(checkLimit.id) === 'off' ? [] : [toFinding(checkLimit, hit, context, overrides)];
  };
  try {
    const hits = rule.check(context);
    const findings = hits.slice(0, MOST_HITS).map(hit => toFinding(rule, hit, context, overrides));
    return hits.length > MOST_HITS ? [...findings, ...cutShort(`${rule.id} finds too much to report`)] : findings;
  } catch (error) {
    if (error instanceof OverLimit) return cutShort(error.message);
    context.facts.logError?.(error);
    return hookByHook(rule, context, overrides);
  }
}

/** For a rule that threw, so that one hook does not cost the others their findings. It sees too little to offer a fix. */
function hookByHook(rule: Rule, context: RuleContext, overrides: Overrides): Finding[] {
  const failures: Hit[] = [];
  const findings = context.file.sites.flatMap(site => {
    try {
      const hits = rule.check({ ...context, file: { ...context.file, sites: [site] } });
      return hits.map(hit => toFinding(rule, { ...hit, fix: undefined }, context, overrides));
    } catch {
      failures.push({ ...failedOn(`this hook for ${rule.id}`, headOf(site.node)), cause: rule.id });
      return [];
    }
  });
  if (overrides.get(couldNotAnalyse.id) === 'off') return findings;
  if (failures.length === 0) failures.push(failedOn(`this file for ${rule.id}`));
  return [...findings, ...failures.map(hit => toFinding(couldNotAnalyse, hit, context, overrides))];
}

function toFinding(
  rule: Rule,
  { span, message, severity, fix, cause, habit, script }: Hit,
  { file }: RuleContext,
  overrides: Overrides,
): Finding {
  const locate = script ? scriptLocator(script.text) : file.locate;
  const hook = script?.site.hook;
  const shown = (sentence: string) => maskedAbout(sentence, (script ?? file).text, span);
  return {
    rule: rule.id,
    severity: (overrides.get(rule.id) as Severity | undefined) ?? severity ?? rule.severity,
    file: script?.path ?? file.source.path,
    ...located(span, locate),
    message: shown(message),
    fix: fix && { ...fix, title: shown(fix.title) },
    cause,
    habit,
    hook: hook && { id: hook.id, name: hookName(hook), event: hook.event, file: hook.source.path, line: hook.line },
    hookIds: hook && [hook.id],
  };
}

/** The file that a finding's fix changes. */
export const fixedFile = ({ fix, file }: Finding): string =>
  fix && 'repair' in fix ? fix.repair.path : (fix?.file ?? file);

/** Several hooks may run one script, and its fault is still one fault. */
export function withoutRepeats(findings: Finding[]): Finding[] {
  const byPlace = groupBy(findings, ({ rule, file, span, message }) => JSON.stringify([rule, file, span, message]));
  const firsts = [...byPlace.values()].flatMap(([first, ...repeats]): Finding | [] => {
    if (!first?.hookIds || repeats.length === 0) return first ?? [];
    return { ...first, hookIds: [...new Set([first, ...repeats].flatMap(({ hookIds = [] }) => hookIds))] };
  });
  return firsts.sort((a, b) => (a.file === b.file ? a.span.start - b.span.start : a.file < b.file ? -1 : 1));
}
