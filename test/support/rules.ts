import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../src/core/checking/rules/all-rules';
import { onePerMistake } from '../../src/core/checking/rules/one-per-cause';
import { checkProject } from '../../src/node/check/check-project';
import { planFixes } from '../../src/node/check/fix-project';
import { ProjectReader } from '../../src/node/files/project-reader';
import { readContent } from '../../src/node/files/read-content';
import { commit } from '../../src/node/files/writer';
import { thisMachine } from '../../src/node/machine';
import { placeWith } from './cli.mjs';
import { expectFixesOfScriptToLoseNothing, expectFixesToLoseNothing } from './fix-property';

export const SETTINGS = '.claude/settings.json';

/** A layout for scratch.mjs. Text, or an object with none of a layout's keys, stands for the project's settings. */
const layoutOf = given => (given.files || given.home ? given : { files: { [SETTINGS]: given } });

export function checkPlace(place) {
  const reader = new ProjectReader({ ...thisMachine(place.env), distDir: `${process.cwd()}/dist` });
  const files = reader.files(place.project, { everything: true });
  return { files, findings: checkProject(reader, place.project, files, files) };
}

export function applyFix(place, finding) {
  const bounds = { project: place.root };
  const { planned, refused } = planFixes([finding], file => readContent(file).text, bounds);
  expect([...refused.values()]).toEqual([]);
  commit([planned[0].write], bounds);
}

export const findingsIn = given => checkPlace(placeWith(layoutOf(given))).findings;

/** The findings as a terminal shows them. */
export const reportedIn = given => onePerMistake(findingsIn(given));

/** The text that a finding underlines. */
export const underlined = ({ file, span }) =>
  fs
    .readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .slice(span.start, span.end);

/**
 * Declares a rule's tests.
 * `fires`: by name, `{ given, at, message, severity, fixed }`. The rule must fire once, on the text `at`. A case has a
 * fix exactly when it has `fixed`: text that the fixed file holds, or true. The fix is as safe as the rule says,
 * unless it has a `risk`, and keeps to `fix-property`. After it the rule is quiet, the file loads and no other error is new.
 * `quiet`: by name, near misses on which the rule says nothing.
 */
export function testRule(id, { fires, quiet }) {
  const ofRule = findings => findings.filter(finding => finding.rule === id);
  const errors = findings => findings.filter(finding => finding.severity === 'error').map(finding => finding.rule);
  const { severity: ruleDefault, fixes } = RULES.find(rule => rule.id === id) ?? {};

  describe(id, () => {
    it.for(Object.entries(fires))('fires on %s', ([, { given, at, message, severity = ruleDefault, fixed }]) => {
      const place = placeWith(layoutOf(given));
      const before = checkPlace(place);
      const found = ofRule(before.findings);
      expect(found.map(underlined)).toEqual([at]);
      const [finding] = found;
      expect(finding.severity).toBe(severity);
      if (message) expect(finding.message).toMatch(message);
      expect(Boolean(finding.fix)).toBe(Boolean(fixed));
      if (!fixed) return;
      if (!fixes?.unsafeWhere && !(fixes === 'safe' && finding.fix.risk))
        expect(finding.fix.safe ? 'safe' : 'unsafe').toBe(fixes);

      applyFix(place, finding);
      const after = checkPlace(place);
      expect(ofRule(after.findings)).toEqual([]);
      expect(errors(before.findings)).toEqual(expect.arrayContaining(errors(after.findings)));
      expect(after.files.filter(file => file.ignored).map(file => path.basename(file.source.path))).toEqual([]);
      if (fixed !== true) expect(fs.readFileSync(finding.file, 'utf8').replace(/\s+/g, ' ')).toContain(fixed);
    });

    const fixable = Object.entries(fires).filter(([, { fixed }]) => fixed);
    if (fixes) it('has an example of its fix', () => expect(fixable).not.toEqual([]));

    it.for(fixable)('loses nothing in fixing %s', ([, { given }]) => {
      const place = placeWith(layoutOf(given));
      const { files, findings } = checkPlace(place);
      const { fix } = ofRule(findings)[0];
      if (fix.file) return expectFixesOfScriptToLoseNothing(place, fix.file);
      for (const file of files) if (file.text) expectFixesToLoseNothing(place, file);
    });

    it.for(Object.entries(quiet))('is quiet on %s', ([, given]) => {
      expect(ofRule(findingsIn(given))).toEqual([]);
    });
  });
}
