import type { Finding } from '../../core/checking/rules/check-file';

const COMMANDS = { error: 'error', warning: 'warning', hint: 'notice' };

const asMessage = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** The workflow command with which GitHub Actions marks a finding in a pull request. */
export function annotation({ severity, rule, start, end, message }: Finding, path: string): string {
  // GitHub refuses columns on a range of several lines.
  const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
  const properties = Object.entries({ file: path, line: start.line, endLine: end.line, ...columns, title: rule });
  const written = properties.map(([name, value]) => `${name}=${asProperty(String(value))}`).join(',');
  return `::${COMMANDS[severity]} ${written}::${asMessage(message)}`;
}
