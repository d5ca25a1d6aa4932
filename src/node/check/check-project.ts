import { join } from 'node:path';
import type { Unread } from '../../core/checking/code/reading';
import { Readings, unreadScripts } from '../../core/checking/code/readings';
import {
  checkFile,
  fixedFile,
  withoutRepeats,
  withRegexLimit,
  type Finding,
} from '../../core/checking/rules/check-file';
import { usersOfScripts } from '../../core/checking/rules/hook-code';
import { withoutEchoes } from '../../core/checking/rules/one-per-cause';
import type { Facts } from '../../core/checking/rules/rule';
import { readRuleConfig } from '../../core/checking/rules/rule-config';
import { policyOf } from '../../core/configuration/configuration';
import type { HookFile } from '../../core/configuration/hook-file';
import { PROJECT_CONFIG } from '../../core/configuration/project-config';
import { absolutePath, realPathOf } from '../files/paths';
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
  return withoutEchoes(
    withoutRepeats([
      ...config.findings,
      ...findings.map(finding => ({ ...finding, file: absolutePath(finding.file) })),
    ]),
  );
}

/** What concerns the named scripts. A script is right or wrong only for the hooks that run it. */
export function checkScripts(
  reader: ProjectReader,
  project: string,
  files: readonly HookFile[],
  scripts: readonly string[],
  facts: Facts,
  readings: Readings,
): { findings: Finding[]; unread: Unread[] } {
  if (scripts.length === 0) return { findings: [], unread: [] };
  const named = scripts.map(realPathOf);
  const isNamed = (path: string) => named.includes(realPathOf(path));
  const unread = unreadScripts(files, readings).filter(({ script }) => isNamed(script));
  const used = [...usersOfScripts(files, readings).keys(), ...unread.map(({ script }) => script)].map(realPathOf);
  const unused = scripts.filter(script => !used.includes(realPathOf(script)));
  const findings = checkProject(reader, project, files, files, facts, readings);
  return {
    findings: findings.filter(finding => isNamed(finding.file) || isNamed(fixedFile(finding))),
    unread: [...unread, ...unused.map(script => ({ script, why: 'no hook is known to run it' }))],
  };
}
