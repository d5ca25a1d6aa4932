// What the placeholders of a case stand for in one run: its folders and its session ids.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Case, SoundCase } from '../../core/running/cases/case-file';
import { withFolders } from '../../core/running/cases/placeholders';
import { eventsOfStep } from '../../core/running/cases/step';
import type { Places } from '../../core/running/dry-run/samples';
import { SCRATCH_HOME, SCRATCH_PROJECT } from './scratch-project';

/** The id of the samples, which all cases of earlier releases had. A hook may use its first group alone. */
const SAMPLE_ID = '00000000-0000-4000-8000-000000000001';
const NAMES_SAMPLE_ID = /(?<!\d)0{8}(?!\d)/;

/** The id of a case's session, or of its named one. It is new in each run, as the scratch folder is. */
export function sessionIdOf(made: Case, scratch: string, name?: string): string {
  return !made.steps && NAMES_SAMPLE_ID.test(JSON.stringify(made)) ? SAMPLE_ID : sessionIdIn(scratch, name);
}

export function sessionIdIn(scratch: string, name?: string): string {
  const hex = createHash('sha256')
    .update(`${scratch}\0${name ?? ''}`)
    .digest('hex');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** Fills <session-id> in, in the paths of files too. */
export const withSessionId = <T extends object>(value: T, id: string): T =>
  JSON.parse(JSON.stringify(value).replaceAll('<session-id>', id)) as T;

export const hasScratchProject = ({ scratchProject, git, steps }: Case): boolean => !!(scratchProject || git || steps);

export const eventsOf = ({ event, steps }: Case): string[] =>
  steps ? ['SessionStart', ...steps.flatMap(eventsOfStep)] : [event];

/** The case with its placeholders filled in. In a step, <session-id> stands for that step's session. */
export function filledIn(made: Case, places: Places, scratch: string): Case {
  const steps = made.steps?.map(step => withSessionId(step, sessionIdOf(made, scratch, step.session)));
  return withFolders(withSessionId({ ...made, steps }, sessionIdOf(made, scratch)), places);
}

/** What the placeholders in a case stand for. A scratch project is both <project> and <scratch>. */
export function placesOf({ case: made, inAnotherProject }: SoundCase, real: Places): Places {
  const folder = join(real.scratch, SCRATCH_PROJECT);
  const home = made.steps ? join(real.scratch, SCRATCH_HOME) : real.home;
  if (hasScratchProject(made)) return { ...real, home, project: folder, scratch: folder };
  return inAnotherProject ? { ...real, project: folder } : real;
}
