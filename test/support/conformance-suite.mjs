import { describe, test } from 'vitest';
import { compared, observe, recordings, skipIfUnequipped } from './conformance.mjs';

/** Declares one test for each recorded case, played on `subject`. */
export function testRecordedCases(subject) {
  for (const { file, cases } of recordings()) {
    describe.concurrent(file, () => {
      for (const testCase of cases) {
        test(`${testCase.topic}: ${testCase.name}`, async ({ expect, skip }) => {
          skipIfUnequipped(testCase, skip);
          expect(compared(await observe(subject, testCase), testCase.observed)).toEqual(testCase.observed);
        });
      }
    });
  }
}
