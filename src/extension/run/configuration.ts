import type { Configuration } from '../../core/config/configuration';
import type { RunTarget } from '../../protocol/requests';
import type { Server } from '../server';

/** The project's hooks as a run of this target sees them. */
export async function configurationFor(
  server: Server,
  project: string,
  { file, draft }: RunTarget,
): Promise<Configuration> {
  const configuration = await server.request('hookwright/configuration', { project, also: file ? [file] : [] });
  if (!draft) return configuration;
  const others = configuration.hooks.filter(({ id }) => id !== draft.replaces && id !== draft.hook.id);
  return { ...configuration, hooks: [...others, draft.hook] };
}
