import type { Hook } from '../hook';
import { pathVariables } from './launch';
import { own } from '../../spec/shape';
import type { Argument } from './invocations';

const CALL = /^(\s*&\s*)("\$(?:\{(?:env:)?(\w+)\}|env:(\w+))([\\/][^"$`]+\.ps1)")/i;

/** The script of a PowerShell hook that begins as in `& "${CLAUDE_PROJECT_DIR}/a.ps1"`. The rest is not read. */
export function powerShellScript({ handler, source }: Hook, project: string): Argument | undefined {
  if (handler?.type !== 'command' || handler.args || handler.shell !== 'powershell') return undefined;
  const [whole = '', lead = '', text = '', braced, bare = '', rest = ''] = CALL.exec(handler.command) ?? [];
  const folder = own(pathVariables(source, project), braced ?? bare);
  if (!folder) return undefined;
  return { text, value: folder + rest.replaceAll('\\', '/'), at: { start: lead.length, end: whole.length } };
}
