import type { Rule } from '../rule';
import { ifNeverMatches } from './if-never-matches';
import { ifOutsideMatcher } from './if-outside-matcher';
import { ifOutsideToolEvent } from './if-outside-tool-event';
import { ifSeveralRules } from './if-several-rules';
import { ignoredMatcher } from './ignored-matcher';
import { invalidRegex } from './invalid-regex';
import { matcherCase } from './matcher-case';
import { matcherNearMiss } from './matcher-near-miss';
import { mcpServerMatcher } from './mcp-server-matcher';
import { patternInMatcher } from './pattern-in-matcher';
import { retiredTool } from './retired-tool';
import { unwatchedMatcher } from './unwatched-matcher';

export const MATCHING_RULES: Rule[] = [
  ifNeverMatches,
  ifOutsideMatcher,
  ifOutsideToolEvent,
  ifSeveralRules,
  ignoredMatcher,
  invalidRegex,
  matcherCase,
  matcherNearMiss,
  mcpServerMatcher,
  patternInMatcher,
  retiredTool,
  unwatchedMatcher,
];
