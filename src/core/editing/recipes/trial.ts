import type { Configuration } from '../../configuration/configuration';
import { readHookFile } from '../../configuration/hook-file';
import type { RunRequest } from '../../running/dry-run/plan';
import { mapStrings, payloadFor, type Places } from '../../running/dry-run/samples';
import { pathFrom, withSlashes } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import type { Installation } from './install';

/**
 * Runs what an installation would write, alone, before any of it is in the project. Its settings are read like any
 * others. Its new files go to the scratch folder, and the handler's paths to them are pointed there.
 */
export function trialJob(
  { settings, handler, files }: Installation,
  event: EventSpec,
  { policy }: Configuration,
  places: Places,
): { configuration: Configuration; request: RunRequest } {
  const { project, scratch } = places;
  const staged = new Map(
    Object.keys(files).map(file => [`\${CLAUDE_PROJECT_DIR}/${file}`, withSlashes(pathFrom(scratch, file))]),
  );
  const stagedHandler = mapStrings(handler, text => staged.get(text) ?? text);
  const text = JSON.stringify({ hooks: { [event.name]: [{ hooks: [stagedHandler] }] } });
  const { sites } = readHookFile({ path: pathFrom(project, settings), scope: 'project', format: 'settings' }, { text });
  const hooks = sites.map(({ hook }) => hook);
  return {
    configuration: { project, policy, hooks, mods: [], ignoredFiles: [] },
    request: {
      event: event.name,
      payload: payloadFor(event, {}, places),
      files,
      // State that the script keeps in the temporary folder must not outlive the trial.
      env: { TMPDIR: scratch, TEMP: scratch },
      // The person asked for this trial. The report still tells if a policy would keep Claude Code from running it.
      anyway: hooks.map(({ id }) => id),
    },
  };
}
