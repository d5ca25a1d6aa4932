import { validate } from '@cfworker/json-schema';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CASE_SHAPE } from '../../../src/core/running/cases/case-shape';
import { fits } from '../../../src/core/configuration/misfit';
import { HANDLERS } from '../../../src/core/spec/handlers';
import { STRICT_SETTINGS } from '../../../src/core/spec/settings';

it('agrees with a JSON Schema validator on every shape of the spec', () => {
  const fields = [STRICT_SETTINGS, ...Object.values(HANDLERS).map(spec => spec.fields)].flatMap(Object.values);
  // What is not JSON Schema is left out here, and held by the sweep's answers.
  const plain = (key, value) => (key === 'condition' ? undefined : value);
  const shapes = JSON.parse(JSON.stringify([...new Set([...fields, CASE_SHAPE])], plain));
  const scalar = fc.constantFrom(null, true, 0, 1, -1, 0.5, '', 'command', 'block', 'on');
  const key = fc.constantFrom('type', 'command', 'allow', 'mode', 'enabled', 'other');
  const flat = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }));
  for (const value of fc.sample(fc.oneof(flat, fc.dictionary(key, flat, { maxKeys: 3 })), { seed: 7, numRuns: 300 })) {
    expect(shapes.map(shape => fits(value, shape))).toEqual(shapes.map(shape => validate(value, shape, '7', {}).valid));
  }
});
