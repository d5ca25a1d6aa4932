// The parts of Confirm that the tests' driver shares. They are bundled, since record.mjs runs on plain Node.
import { loadSource } from '../../scripts/load-source.mjs';

export const { answering, Channel, isAgentHook, scriptedModelEnv, serveModel, STREAMING } = await loadSource(
  ...['channel', 'environment', 'scripted-model'].map(name => `src/node/run/claude/${name}.ts`),
);
