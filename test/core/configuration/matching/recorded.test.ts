import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ifRuleMatches } from '../../../../src/core/configuration/matching/if-rule';
import { matchingValues } from '../../../../src/core/configuration/matching/matcher';
import { tryRegex } from '../../../../src/node/regex';

const places = { project: '/case/project', cwd: '/case/project', home: '/case/home' };

const cases = ['cases.json', 'matching.json']
  .map(file => readFileSync(new URL(`../../../fixtures/recorded/${file}`, import.meta.url), 'utf8'))
  .flatMap(text => JSON.parse(text.replaceAll('$PROJECT', places.project)).cases)
  .filter(({ topic, input }) => ['if', 'matchers'].includes(topic) && input.tool_name);

test.for(cases)('runs the handlers that Claude Code ran: $name', ({ event, input, files, home, observed }) => {
  const call = { tool: input.tool_name, input: input.tool_input };
  const ran = (home ?? files)['.claude/settings.json'].hooks[event]
    .filter(group => matchingValues(group.matcher, [call.tool], { tools: true }, tryRegex)?.length)
    .flatMap(group => group.hooks)
    .filter(handler => ifRuleMatches(handler.if ?? '', call, places))
    .flatMap(handler => /^echo (\w+)/.exec(handler.command)?.[1] ?? []);
  expect(ran.sort()).toEqual(observed.ran);
});
