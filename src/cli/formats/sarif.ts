import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { ALL_RULES } from '../../core/checking/rules/all-rules';
import type { Finding } from '../../core/checking/rules/check-file';

const LEVELS = { error: 'error', warning: 'warning', hint: 'note' } as const;

/** In SARIF, a single brace starts a placeholder. */
const asMessage = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&') });

const uriOf = (path: string) =>
  isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');

function describeRule(id: string): ReportingDescriptor {
  const rule = ALL_RULES.find(candidate => candidate.id === id);
  if (!rule) return { id };
  const description = asMessage(rule.description);
  return {
    id,
    shortDescription: { text: id },
    fullDescription: description,
    help: { ...description, markdown: description.text },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

/** SARIF 2.1.0. `notes` say what was not read. */
export function sarifLog(findings: Finding[], notes: string[], pathOf: (file: string) => string): Log {
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const location = ({ file, start, end }: Finding): Location => ({
    physicalLocation: {
      artifactLocation: { uri: uriOf(pathOf(file)) },
      region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
    },
  });
  const result = (finding: Finding): Result => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: asMessage(finding.message),
    locations: [location(finding)],
  });
  const toolExecutionNotifications = notes.map(note => ({ level: 'note', message: asMessage(note) }) as const);
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hookwright', version, rules: ids.map(describeRule) } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results: findings.map(result),
      },
    ],
  };
}
