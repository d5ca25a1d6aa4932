import { testRecordedCases } from '../support/conformance-suite.mjs';
import { subjects } from '../support/conformance.mjs';

testRecordedCases(subjects.claudeCode);
