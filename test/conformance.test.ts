import { testRecordedCases } from './support/conformance-suite.mjs';
import { dryRunWith } from './support/dry-run-subject.mjs';

testRecordedCases(dryRunWith([]));
