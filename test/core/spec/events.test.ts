import { expect, it } from 'vitest';
import { EVENTS } from '../../../src/core/spec/events';
import { recordings } from '../../support/conformance.mjs';

it('marks as recorded exactly the events whose results have recorded cases', () => {
  const judged = recordings()
    .flatMap(({ cases }) => cases)
    .filter(({ observed }) => 'blocked' in observed || 'claudeSees' in observed);
  expect(new Set(EVENTS.filter(event => event.recorded).map(event => event.name))).toEqual(
    new Set(judged.map(({ event }) => event)),
  );
});
