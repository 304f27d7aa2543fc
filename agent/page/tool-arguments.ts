import { runInNewContext } from 'node:vm';
import { Ajv } from 'ajv';

/** The schema is the page's, and may be built to stall a validator. */
const CHECK_TIMEOUT_MS = 500;

function check(schema: object, input: unknown): string | null {
  const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false, logger: false, meta: false });
  const validate = ajv.compile({ ...schema, $async: false });
  return validate(input) ? null : ajv.errorsText(validate.errors, { dataVar: 'arguments' });
}

/** Why JSON arguments do not suit a tool's schema; null if they do. */
export function argumentsProblem(schema: object, json: string): string | null {
  let input: unknown;
  try {
    input = JSON.parse(json);
  } catch {
    return 'they are not valid JSON';
  }
  if (typeof input !== 'object' || input === null) return 'they are not a JSON object';
  try {
    // The new context is there only for its time-out, which can interrupt a regular expression.
    const problem: unknown = runInNewContext(
      'check()',
      { check: () => check(schema, input) },
      { timeout: CHECK_TIMEOUT_MS },
    );
    return typeof problem === 'string' ? problem : null;
  } catch {
    return "the tool's schema cannot be checked";
  }
}
