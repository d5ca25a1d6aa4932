import { basename } from 'pathe';
import { isFailure } from '../dry-run/decision';
import { below } from '../../paths';
import { MASK } from '../../secrets';
import type { Case } from './case-file';
import type { CaseSeed } from './new-case';

/** What the person should know of a case that is being saved. */
export function notesOn(made: Case, { report, outcome, files, project }: CaseSeed, userSettings: string): string[] {
  const runs = report?.handlers ?? (outcome ? [outcome] : []);
  const outside = files.find(file => file !== userSettings && below(project, file) === undefined);
  return [
    JSON.stringify(made).includes(MASK) && 'Secrets are masked. A hook that looks for them may answer differently.',
    runs.some(isFailure) && 'A hook failed here, so the case fails until that is fixed.',
    made.sources?.some(source => source === 'user' || source.endsWith('.local.json')) &&
      'It needs your own settings, which CI does not have.',
    outside && `The case does not run the hooks of ${basename(outside)}, which is outside the project.`,
  ].filter(note => typeof note === 'string');
}
