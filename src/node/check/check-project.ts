import { join } from 'node:path';
import { Readings } from '../../core/checking/code/readings';
import { policyOf } from '../../core/configuration/configuration';
import type { HookFile } from '../../core/configuration/hook-file';
import { PROJECT_CONFIG } from '../../core/configuration/project-config';
import {
  checkFile,
  onePerCause,
  withoutRepeats,
  withRegexLimit,
  type Finding,
} from '../../core/checking/rules/check-file';
import { usersOfScripts } from '../../core/checking/rules/hook-code';
import type { Facts } from '../../core/checking/rules/rule';
import { readRuleConfig } from '../../core/checking/rules/rule-config';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { diskFacts } from './disk-facts';

/** The findings in `checked`, and in the scripts that their hooks run. `files` are all of the project's. */
export function checkProject(
  reader: ProjectReader,
  project: string,
  files: readonly HookFile[],
  checked: readonly HookFile[],
  facts: Facts = diskFacts(reader),
  readings = new Readings(files, { project, home: facts.home }, facts),
): Finding[] {
  const configPath = join(project, PROJECT_CONFIG);
  const config = readRuleConfig(configPath, facts.read(configPath) ?? '', facts.platform);
  const shared = {
    files,
    project,
    facts: withRegexLimit(facts),
    readings,
    platforms: config.platforms,
    policy: policyOf(files),
    scriptUsers: usersOfScripts(files, readings),
  };
  const findings = checked.flatMap(file => checkFile({ ...shared, file }, config.overrides));
  return onePerCause(
    withoutRepeats([
      ...config.findings,
      ...findings.map(finding => ({ ...finding, file: absolutePath(finding.file) })),
    ]),
  );
}
