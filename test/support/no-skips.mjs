// In CI a skipped test fails the run: the machine lacks something that the test needs, and nobody would notice.

/** The tag of a test that skips on some platforms, or by design. */
export const MAY_SKIP = { name: 'may-skip', description: 'Skips on some platforms or by design, also in CI' };

/** A reporter, since only that sees every kind of skip. */
class NoSkips {
  onInit(vitest) {
    this.vitest = vitest;
  }

  onTestRunStart(specifications) {
    this.picksByLine = specifications.some(({ testLines }) => testLines?.length);
  }

  onTestRunEnd(files, errors, outcome) {
    // Vitest also reports as skipped the tests behind a failed `beforeAll`, and those that were not asked for.
    if (outcome !== 'passed' || this.picksByLine) return;
    const pattern = this.vitest.getGlobalTestNamePattern() ?? /^/;
    for (const test of files.flatMap(file => [...file.children.allTests('skipped')])) {
      if (test.tags.includes(MAY_SKIP.name) || !pattern.test(nameToMatch(test))) continue;
      const why = test.result().note ?? 'no reason given';
      this.vitest.logger.error(`Skipped in CI (${why}): ${test.module.relativeModuleId} > ${test.fullName}`);
      process.exitCode = 1;
    }
  }
}

/** The name that `-t` is held against. */
const nameToMatch = ({ parent, name }) => (parent.type === 'module' ? name : `${nameToMatch(parent)} ${name}`);

/** A plugin adds the reporter, because `--reporter` would replace one that the configuration lists. */
export const noSkipsInCi = {
  name: 'no-skips-in-ci',
  configureVitest({ vitest }) {
    const { reporters } = vitest.config;
    if (process.env.CI && !reporters.some(reporter => reporter instanceof NoSkips)) reporters.push(new NoSkips());
  },
};
