import XmlBuilder from 'fast-xml-builder';
import { KNOWN_GAP } from '../../core/running/cases/judge';
import { groupBy } from '../../core/group-by';
import { oneLine } from '../output';
import type { TimedResult } from '../test-report';

/** An open gap fails nothing and proves nothing, which JUnit calls skipped. */
const isSkipped = ({ result }: TimedResult) => result.knownGap === 'open';

const seconds = (ms: number) => (ms / 1000).toFixed(3);

const counts = (cases: TimedResult[]) => ({
  tests: cases.length,
  failures: cases.filter(({ result }) => !result.passed).length,
  errors: 0,
  time: seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0)),
});

function testCase(timed: TimedResult, path: string) {
  const { passed, line, expected, actual } = timed.result;
  const [name, message] = [oneLine(timed.result.name), oneLine(timed.result.message ?? '')];
  const sides = expected === undefined ? [] : ['', 'Expected:', expected, '', 'Actual:', actual];
  return {
    $: { name, classname: path, time: seconds(timed.durationMs) },
    failure: passed ? undefined : { $: { message }, _: [`${path}:${line}: ${message}`, ...sides].join('\n') },
    skipped: isSkipped(timed) ? { $: { message: `${KNOWN_GAP}: ${message}` } } : undefined,
  };
}

/** One suite for each file of cases. */
export function junitReport(cases: TimedResult[], pathOf: (file: string) => string): string {
  const testsuite = [...groupBy(cases, ({ result }) => oneLine(pathOf(result.file)))].map(([path, own]) => ({
    $: { name: path, file: path, ...counts(own), skipped: own.filter(isSkipped).length },
    testcase: own.map(timed => testCase(timed, path)),
  }));
  const builder = new XmlBuilder({
    attributesGroupName: '$',
    attributeNamePrefix: '',
    textNodeName: '_',
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const xml = builder.build({ testsuites: { $: { name: 'Hookwright', ...counts(cases) }, testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.trimEnd()}`;
}
