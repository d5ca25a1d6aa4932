import { describe, expect, it } from 'vitest';
import { ask, askAlone } from '../../scripts/sweep/ask.mjs';
import { answered, FORMATS } from '../../scripts/sweep/questions.mjs';
import { CLAUDE_CODE_VERSION, EVENT_NAMES, EVENTS } from '../../src/core/spec/events';
import { listings } from '../fixtures/recorded/listings.json';
import { listing } from '../support/claude-code.mjs';
import { inPairs, scratch } from '../support/scratch.mjs';

async function listingOf(layout) {
  const place = scratch(layout);
  try {
    return await listing(place);
  } finally {
    place.remove();
  }
}

it('has the events of core/spec', async () => {
  const { eventCatalog } = await listingOf({});
  const missing = eventCatalog.map(({ name }) => name).filter(name => !EVENT_NAMES.includes(name));
  const advice = `This Claude Code has events that src/core/spec (checked against ${CLAUDE_CODE_VERSION}) lacks: ${missing.join(', ')}. See "When Claude Code adds an event" in docs/architecture.md.`;
  expect(missing, advice).toEqual([]);
  expect(eventCatalog.map(({ name, supportsMatcher }) => [name, supportsMatcher]).sort()).toEqual(
    EVENTS.map(({ name, matcher }) => [name, !!matcher]).sort(),
  );
});

describe.concurrent('lists the recorded number of handlers', () => {
  it.for(listings)('$name', async recorded => {
    expect((await listingOf(recorded)).hooks).toHaveLength(recorded.loaded);
  });
});

describe.each(FORMATS)('the recorded sweep of %s', format => {
  const questions = answered(format);
  const every = step => questions.filter((_, index) => index % step === 0);
  const differing = (asked, answers) => asked.filter(({ loads }, index) => loads !== answers[index]);

  it('holds for a seventh of its questions', { timeout: 120_000 }, async () => {
    const asked = every(7);
    const files = asked.map(({ file }) => file);
    expect(differing(asked, await ask(format, files)), 'Run `npm run sweep` to see all that changed.').toEqual([]);
  });

  it('holds for files that are asked about one at a time', { timeout: 120_000 }, async () => {
    const asked = every(Math.ceil(questions.length / 6));
    expect(differing(asked, await inPairs(asked, ({ file }) => askAlone(format, file)))).toEqual([]);
  });
});
