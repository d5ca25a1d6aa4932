import { located, locator } from '../../configuration/lines';
import { misfits } from '../../configuration/misfit';
import { parseJson } from '../../configuration/parse-json';
import { listedPlatforms } from '../../configuration/project-config';
import { child, headOf, liveEntries, MAX_PARTS, nearestNode, type Span } from '../../configuration/tree';
import { PLATFORMS, type Platform } from '../../spec/platforms';
import { object, oneOf, type Fields } from '../../spec/shape';
import { nearestName, quote } from '../../wording';
import { ALL_RULES } from './all-rules';
import type { Finding, Overrides } from './check-file';
import type { Severity } from './rule';

export const RULE_CONFIG_VERSION = 1;
export const LEVELS = ['off', 'hint', 'warning', 'error'];

const MOST_UNKNOWN = 1000;

const FIELDS: Fields = {
  version: { type: 'integer', minimum: 1 },
  platforms: { type: 'array', items: oneOf(PLATFORMS) },
  rules: { ...object(), additionalProperties: oneOf(LEVELS) },
};

export interface RuleConfig {
  overrides: Overrides;
  platforms: Platform[];
  /** On the file itself. */
  findings: Finding[];
}

/** What a project has chosen. A faulty entry changes nothing. `machine` is Node's name for this machine's system. */
export function readRuleConfig(file: string, text: string, machine: string): RuleConfig {
  const defaults: RuleConfig = { overrides: new Map(), platforms: listedPlatforms(undefined, machine), findings: [] };
  const { root, problems } = parseJson(text, MAX_PARTS);
  const locate = locator(text);
  const finding = (span: Span, message: string, severity: Severity = 'error'): Finding => ({
    rule: 'hookwright-config',
    severity,
    file,
    ...located(span, locate),
    message,
  });
  const refused = (span: Span, message: string) => ({
    ...defaults,
    findings: [finding(span, `${message} No setting in this file applies.`)],
  });

  const broken = problems.find(({ kind }) => kind === 'syntax' || kind === 'unreadable');
  if (broken) return refused(broken.span, broken.message);
  if (!root) return defaults;
  if (!root.entries) return refused(headOf(root), 'This must be an object with "rules".');
  const version = child(root, 'version');
  if (Number(version?.value) > RULE_CONFIG_VERSION && version)
    return refused(version, 'This version needs a newer Hookwright.');

  const ids = ALL_RULES.map(rule => rule.id);
  const entries = liveEntries(child(root, 'rules'));
  const unknown = entries
    .filter(({ key }) => !ids.includes(key))
    .slice(0, MOST_UNKNOWN)
    .map(({ key, keySpan }) => {
      const meant = nearestName(key, ids);
      return finding(keySpan, `${quote(key)} is not a rule${meant ? `: did you mean "${meant}"?` : '.'}`, 'warning');
    });
  const invalid = misfits(root.value, FIELDS).map(({ path, message }) =>
    finding(headOf(nearestNode(root, path)), message),
  );
  const valid = entries.filter(({ node }) => LEVELS.includes(node.value as string));
  return {
    platforms: listedPlatforms(root, machine),
    overrides: new Map(valid.map(({ key, node }) => [key, node.value as Severity | 'off'])),
    findings: [...invalid, ...unknown],
  };
}
