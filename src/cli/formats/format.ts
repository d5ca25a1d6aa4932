import { sep } from 'node:path';
import type { Finding } from '../../core/checking/rules/check-file';
import { isInside } from '../../core/paths';
import { either, quote } from '../../core/wording';
import { checkoutOf } from '../../node/files/checkout';
import { realPathOf } from '../../node/files/paths';
import { Misuse, shownPath } from '../command';
import type { CaseResult } from '../test-report';

/** What `--format` and `--json` ask for. `own` are the command's formats besides text and JSON. */
export function formatAsked<Own extends string>(named: string | undefined, json: boolean, own: readonly Own[]) {
  const known = ['text', 'json', ...own] as const;
  const format = known.find(name => name === (named ?? (json ? 'json' : 'text')));
  if (!format) throw new Misuse(`${quote(named ?? '')} is not a format of this command: use ${either([...known])}.`);
  if (json && format !== 'json') throw new Misuse(`Choose between --json and --format ${format}.`);
  return format;
}

/** A CI service looks for a file from the root of the repository. One outside it keeps its absolute path. */
export function repositoryPaths(project: string): (file: string) => string {
  const root = checkoutOf(project) ?? realPathOf(isInside(process.cwd(), project) ? process.cwd() : project);
  return file => shownPath(realPathOf(file), root).replaceAll(sep, '/');
}

const COMMANDS = { error: 'error', warning: 'warning', hint: 'notice' };

const asMessage = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** The workflow command with which GitHub Actions marks a finding in a pull request. */
export function annotation({ severity, rule, start, end, message }: Finding, path: string): string {
  // GitHub refuses columns on a range of several lines.
  const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
  const properties = { file: path, line: start.line, endLine: end.line, ...columns, title: rule };
  return workflowCommand(COMMANDS[severity], properties, message);
}

export const caseAnnotation = ({ name, line, message }: CaseResult, path: string): string =>
  workflowCommand('error', { file: path, line, title: name }, message);

function workflowCommand(command: string, properties: object, message: string): string {
  const written = Object.entries(properties).map(([name, value]) => `${name}=${asProperty(String(value))}`);
  return `::${command} ${written.join(',')}::${asMessage(message)}`;
}
