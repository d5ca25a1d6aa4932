import { describe, test } from 'vitest';
import { compared, observe, recordings, skipIfUnequipped } from './conformance.mjs';

/**
 * Declares one test for each recorded case, played on `subject`. In a case with `leftToMod: true` a mod has a say, so a
 * subject that cannot run mods must say that, and must say it nowhere else. `wanted` picks the cases.
 */
export function testRecordedCases(subject, wanted = () => true) {
  for (const { file, cases } of recordings()) {
    const picked = cases.filter(wanted);
    if (picked.length === 0) continue;
    describe.concurrent(file, () => {
      for (const testCase of picked) {
        test(`${testCase.topic}: ${testCase.name}`, async ({ expect, skip }) => {
          skipIfUnequipped(testCase, skip);
          const seen = await observe(subject, testCase);
          if ('leftToMod' in seen) expect(seen.leftToMod).toBe(!!testCase.leftToMod);
          if (!seen.leftToMod) expect(compared(seen, testCase.observed)).toEqual(testCase.observed);
        });
      }
    });
  }
}
