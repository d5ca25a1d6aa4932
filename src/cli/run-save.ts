import { join } from 'node:path';
import { appendCases, CASES_FOLDER, readCases, type Expectation } from '../core/running/cases/case-file';
import type { Case } from '../core/running/cases/case-shape';
import { isInDoubt, notesOn, type CaseSeed } from '../core/running/cases/new-case';
import { BadInput } from '../core/running/dry-run/payload';
import { MASK } from '../core/secrets';
import type { EventSpec } from '../core/spec/event-spec';
import { own } from '../core/spec/shape';
import { either, quote } from '../core/wording';
import type { Saving } from '../node/cases/lasting';
import { caseOfRun, duplicateOf, userSettingsOn } from '../node/cases/save-case';
import { readContent } from '../node/files/read-content';
import { rewriteOf } from '../node/files/write';
import { commit } from '../node/files/writer';
import { Misuse } from './command';

export interface SavedCase {
  file: string;
  name: string;
  /** False when the file held the same case already, as `name`. */
  added: boolean;
  notes: string[];
}

/** What `--expect` asks for. */
export function expectationNamed({ name, guard, outputs }: EventSpec, word: string): Expectation {
  if (!guard) throw new Misuse(`${name} guards nothing, so --expect has no meaning for it.`);
  const choices: Record<string, Expectation> = {
    block: { blocked: true },
    allow: { blocked: false },
    ...(outputs?.permissionDecision && { ask: { blocked: false, permission: 'ask' } }),
  };
  const chosen = own(choices, word);
  if (!chosen) throw new Misuse(`--expect takes ${either(Object.keys(choices))}.`);
  return chosen;
}

/** Adds a run to its event's file of cases. Throws `BadInput` or `EditRefused` when nothing can be saved. */
export function saveRun(
  event: EventSpec,
  seed: CaseSeed,
  { name, only }: Pick<Case, 'name' | 'only'>,
  saving: Saving,
): SavedCase {
  if (!seed.should && isInDoubt(event, seed))
    throw new BadInput(
      'This run may not have gone as you meant, so no case was saved. Say what should happen with --expect block or --expect allow.',
    );
  const made = { ...caseOfRun(event, seed, saving), name, ...(only && { only: only.split(MASK)[0] }) };
  const file = join(seed.project, CASES_FOLDER, `${event.name}.json`);
  const { text = '', error } = readContent(file) ?? {};
  if (error) throw new BadInput(`No case was saved in ${event.name}.json. ${error}`);

  const notes = notesOn(made, seed, userSettingsOn(saving.machine));
  const duplicate = duplicateOf(made, readCases(file, text));
  if (duplicate) return { file, name: duplicate.name, added: false, notes };
  commit([rewriteOf(file, text, appendCases(file, text, [made]))], { project: seed.project });
  return { file, name, added: true, notes };
}

export const savedLines = ({ name, added, notes }: SavedCase, shownFile: string): string[] => [
  added ? `Saved the case ${quote(name)} in ${shownFile}.` : `This case is in ${shownFile} already, as ${quote(name)}.`,
  ...notes.map(note => `  ${note}`),
];
