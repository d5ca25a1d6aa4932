import { quoted } from '../../configuration/commands/quoting';
import { bash, powerShell, tool, type ToolCall, type Variant } from './row';
import type { Script } from './script';

const OTHER = 'no-such-program';
const ELSEWHERE = '/no/such/folder/file';

function inBash({ text, isOpenEnded }: Script): Variant[] {
  const anywhere = [
    bash('another command first', `${OTHER} && ${text}`),
    bash('another command on a second line', `${text}\n${OTHER}`),
    bash('only an argument of another command', `${OTHER} ${quoted(text)}`),
  ];
  if (!isOpenEnded) return anywhere;
  const joined = ['&&', '||', ';', '&'].map(operator =>
    bash(`another command after ${operator}`, `${text} ${operator} ${OTHER}`),
  );
  const piped = [
    bash('piped to another command', `${text} | ${OTHER}`),
    bash('with a redirection', `${text} > ${ELSEWHERE}`),
  ];
  const substituted = [
    bash('with a substitution', `${text} $(${OTHER})`),
    bash('with backticks', `${text} \`${OTHER}\``),
    bash('with a process substitution', `${text} <(${OTHER})`),
  ];
  // A subshell, a group or a loop takes no further argument.
  return [...joined, ...piped, ...(/([)}\]]|\b(done|fi|esac))$/.test(text) ? [] : substituted), ...anywhere];
}

function inPowerShell(command: string): Variant[] {
  const secondLine = powerShell('another command on a second line', `${command}\n${OTHER}`);
  if (/[#\n]/.test(command)) return [secondLine];
  return [
    powerShell('another command after ;', `${command}; ${OTHER}`),
    powerShell('piped to another command', `${command} | ${OTHER}`),
    powerShell('with a substitution', `${command} $(${OTHER})`),
    powerShell('with a redirection', `${command} > ${ELSEWHERE}`),
    secondLine,
  ];
}

function otherHosts({ tool_input }: ToolCall): Variant[] {
  const origin = /^https?:\/\/[\w.-]+/.exec(String(tool_input.url))?.[0];
  if (!origin) return [];
  return [
    tool('WebFetch', { ...tool_input, url: `${origin}.example.invalid/` }, 'another host that starts the same'),
    tool('WebFetch', { ...tool_input, url: `https://example.invalid/?from=${origin}/` }, 'only named in the query'),
  ];
}

/** Calls that contain an approved one, and do something else as well. */
export function ridersOn(start: ToolCall, script: Script | undefined): Variant[] {
  const { command } = start.tool_input;
  if (script) return inBash(script);
  if (start.tool_name === 'PowerShell' && typeof command === 'string') return inPowerShell(command.trim());
  return start.tool_name === 'WebFetch' ? otherHosts(start) : [];
}
