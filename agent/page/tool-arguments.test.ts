import { expect, test } from 'vitest';
import { argumentsProblem } from './tool-arguments.ts';

const schema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  properties: { seats: { type: 'integer', maximum: 8 } },
  required: ['seats'],
};

test('arguments are checked against the schema', () => {
  expect(argumentsProblem(schema, '{"seats":2}')).toBeNull();
  expect(argumentsProblem(schema, '{"seats":9}')).toBe('arguments/seats must be <= 8');
  expect(argumentsProblem(schema, '{}')).toMatch(/required property 'seats'/);
  expect(argumentsProblem(schema, '{seats')).toMatch(/not valid JSON/);
  expect(argumentsProblem({}, '2')).toMatch(/not a JSON object/);
});

test('a schema that is broken or built to stall refuses the call', () => {
  expect(argumentsProblem({ $ref: 'elsewhere.json' }, '{}')).toMatch(/cannot be checked/);
  expect(argumentsProblem({ items: { pattern: '^(a+)+$' } }, `["${'a'.repeat(60)}!"]`)).toMatch(/cannot be checked/);
});
