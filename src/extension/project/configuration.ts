import type { Configuration } from '../../core/configuration/configuration';
import type { RunTarget } from '../../protocol/requests';
import type { Server } from './server';

/** The project's hooks as a run of this target sees them, and the target's draft for as long as it is not saved. */
export async function configurationFor(
  server: Server,
  project: string,
  { file, draft }: RunTarget,
): Promise<{ configuration: Configuration; draft?: RunTarget['draft'] }> {
  const configuration = await server.request('hookwright/configuration', { project, also: file ? [file] : [] });
  if (!draft) return { configuration };
  const others = configuration.hooks.filter(({ id }) => id !== draft.replaces);
  const isSaved = configuration.hooks.some(({ id }) => id === draft.hook.id);
  return isSaved ? { configuration } : { configuration: { ...configuration, hooks: [...others, draft.hook] }, draft };
}
