import { testRecordedCases } from '../support/conformance-suite.mjs';
import { stage } from '../support/scenes.mjs';

testRecordedCases(stage);
