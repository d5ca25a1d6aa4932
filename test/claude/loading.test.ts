import { describe, expect, it } from 'vitest';
import { misfits } from '../../src/core/configuration/misfit';
import { CLAUDE_CODE_VERSION, EVENT_NAMES, EVENTS } from '../../src/core/spec/events';
import { STRICT_SETTINGS } from '../../src/core/spec/settings';
import { listings } from '../fixtures/recorded/listings.json';
import { listing } from '../support/claude-code.mjs';
import { scratch } from '../support/scratch.mjs';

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

describe.concurrent('refuses the settings that core/spec says it refuses', () => {
  const filled = (shape, value) =>
    shape.properties ? Object.fromEntries(Object.keys(shape.properties).map(name => [name, value])) : value;

  it.for([[null], [true], [0], ['x'], [[]], [[7]], [{}]])('each set to %j', async ([value]) => {
    const settings = Object.fromEntries(
      Object.entries(STRICT_SETTINGS).map(([name, shape]) => [name, value === 0 ? filled(shape, value) : value]),
    );
    const { errors } = await listingOf({ files: { '.claude/settings.json': settings } });
    const theirs = errors.map(error => error.path);
    expect(
      misfits(settings, STRICT_SETTINGS)
        .map(({ path }) => path.join('.'))
        .filter(path => !theirs.some(other => `${other}.`.startsWith(`${path}.`) || path.startsWith(`${other}.`))),
    ).toEqual([]);
  });
});
