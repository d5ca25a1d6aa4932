// Tracing never changes the answer.
import { testRecordedCases } from '../support/conformance-suite.mjs';
import { dryRunWith } from '../support/dry-run-subject.mjs';

const hasCommand = ({ files, home, managed }) => /type\W+command/.test(JSON.stringify([files, home, managed]));

testRecordedCases(dryRunWith(['--trace']), hasCommand);
