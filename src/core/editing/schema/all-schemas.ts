import type { JsonObject } from '../../spec/shape';
import { casesSchema } from './cases-schema';
import { configSchema } from './config-schema';
import { hooksSchema } from './hooks-schema';
import { payloadSchema } from './payload-schema';

/** By file name in dist/schemas. */
export const allSchemas = (): Record<string, JsonObject> => ({
  'settings.json': hooksSchema('settings', false),
  'settings.strict.json': hooksSchema('settings', true),
  'plugin.json': hooksSchema('plugin', false),
  'plugin.strict.json': hooksSchema('plugin', true),
  'payload.json': payloadSchema(),
  'cases.json': casesSchema(),
  'config.json': configSchema(),
});
