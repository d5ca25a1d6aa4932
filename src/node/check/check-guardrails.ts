import { join } from 'node:path';
import type { Finding } from '../../core/checking/rules/check-file';
import { readRuleConfig } from '../../core/checking/rules/rule-config';
import type { HookFile } from '../../core/configuration/hook-file';
import { PROJECT_CONFIG } from '../../core/configuration/project-config';
import { enforces } from '../../core/editing/guardrails/adding';
import { guardrailFindings } from '../../core/editing/guardrails/findings';
import { RULE_FILE } from '../../core/guardrails/rules';
import type { ProjectReader } from '../files/project-reader';

/** The findings on the project's rule file. `files` are all of its hook files. */
export function checkGuardrails(reader: ProjectReader, project: string, files: readonly HookFile[]): Finding[] {
  const path = join(project, RULE_FILE);
  reader.consult(path);
  const content = reader.content(path);
  const hooks = files.flatMap(({ sites }) => sites.map(({ hook }) => hook));
  const enforcer = hooks.find(hook => hook.source.format !== 'switched-off' && enforces(hook, project));
  if (!content && !enforcer) return [];

  const configPath = join(project, PROJECT_CONFIG);
  const { overrides } = readRuleConfig(configPath, reader.content(configPath)?.text ?? '', reader.machine.platform);
  const findings = guardrailFindings(path, content?.text ?? '', !!enforcer, overrides);
  if (content || !enforcer) return findings;
  // A file that is not there has no line to mark, so its hook gets the finding.
  const start = { line: enforcer.line, column: 1 };
  const message = `${RULE_FILE} is missing, so this hook blocks every call. Restore it, or run "hookwright add guardrails".`;
  return findings.map(finding => ({ ...finding, file: enforcer.source.path, start, end: start, message }));
}
