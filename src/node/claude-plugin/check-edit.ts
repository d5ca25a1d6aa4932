import { join } from 'node:path';
import { EditRefused } from '../../core/configuration/edit/change';
import { fixedFile, withoutRepeats, type Finding } from '../../core/checking/rules/check-file';
import { checkCases } from '../check/check-cases';
import { checkGuardrails } from '../check/check-guardrails';
import { checkProject } from '../check/check-project';
import { diskFacts } from '../check/disk-facts';
import { standsAlone } from '../files/locations';
import { realPathOf } from '../files/paths';
import { ProjectReader } from '../files/project-reader';
import { textWrite } from '../files/write';
import { commit } from '../files/writer';
import type { Machine } from '../machine';
import { cacheFolder, pluginFolder, receiptIn } from './places';
import { LIFETIME_MS, projectsOfEdit, stampOf, watchListFile, type WatchList } from './watch-list';

/**
 * The findings that concern one edited file, with fresh watch lists as a side effect. For a hook file they include
 * those in its scripts, since a script is often written before the hook that runs it.
 */
export function checkEdit(path: string, sessionProject: string, machine: Machine): Finding[] {
  const findings = projectsOfEdit(path, sessionProject, machine).flatMap((project, index) =>
    checkIn(project, path, index === 0 && standsAlone(path) ? [path] : [], machine),
  );
  return withoutRepeats(findings);
}

function checkIn(project: string, path: string, also: string[], machine: Machine): Finding[] {
  const stamps = new Map<string, string>();
  const consult = (seen: string) => void (stamps.has(seen) || stamps.set(seen, stampOf(seen, project)));
  const reader = new ProjectReader(machine, undefined, consult);
  const facts = diskFacts(reader);
  // An update of the plugin may read other files. A project that is itself a plugin may get its hooks at any time.
  [receiptIn(pluginFolder(machine)), join(project, 'hooks', 'hooks.json')].forEach(consult);

  const files = reader.files(project, { everything: true, also });
  const editable = files.filter(({ source }) => !source.readOnly || source.scope === 'managed');
  const everywhere = [
    ...checkProject(reader, project, files, editable, facts),
    ...checkCases(reader, project),
    ...checkGuardrails(reader, project, files),
  ];
  saveWatchList(project, stamps, machine);

  const target = realPathOf(path);
  const isEdited = (other: string) => realPathOf(other) === target;
  const hookFile = files.find(({ source }) => isEdited(source.path));
  return hookFile
    ? checkProject(reader, project, files, [hookFile], facts)
    : everywhere.filter(finding => isEdited(finding.file) || isEdited(fixedFile(finding)));
}

function saveWatchList(project: string, stamps: Map<string, string>, machine: Machine): void {
  const list: WatchList = {
    project,
    expires: Date.now() + LIFETIME_MS,
    stamps: Object.fromEntries(stamps),
    targets: [...stamps.keys()].map(realPathOf),
  };
  try {
    commit([textWrite(watchListFile(project, machine), JSON.stringify(list))], { project: cacheFolder(machine) });
  } catch (error) {
    // Without a list the next edit is checked in full, which is only slower.
    if (!(error instanceof EditRefused)) throw error;
  }
}
