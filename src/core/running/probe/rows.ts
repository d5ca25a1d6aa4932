import { quoted } from '../../configuration/commands/quoting';
import { withHarmfulArguments } from './arguments';
import { branchRows } from './branches';
import { causedBy } from './causes';
import { hardConditions } from './conditions';
import { accessOf } from './file-access';
import { FLAG_FORMS, VALUE_FORMS } from './flags';
import { commandLookAlikes, fileLookAlikes, fileMentions, powerShellLookAlikes } from './look-alikes';
import { inPowerShell, powerShellForms } from './powershell';
import { asRows, bash, powerShell, tool, type Row, type RowOptions, type ToolCall, type Variant } from './row';
import { sameFile } from './same-file';
import { readScript, respelled, type Respelling, type Script } from './script';
import { shellForms } from './shell-forms';
import { OPTIONS_FIRST, PROGRAM_FORMS } from './synonyms';

/** The rows of every family that applies to a call. The call itself is not among them. */
export function rowsFor(start: ToolCall, options: RowOptions): Row[] {
  const command = commandOf(start);
  const script = start.tool_name === 'Bash' && command ? readScript(command) : undefined;
  if (options.approves) return asRows('approval', 'block', ridersOn(start, script));

  const powerShellCommand = start.tool_name === 'PowerShell' ? command : undefined;
  const file = accessOf(start, options);
  const spellings = script ? spellingsOf(script, options) : powerShellCommand ? powerShellForms(powerShellCommand) : [];
  const lookAlikes = [
    ...(script ? commandLookAlikes(script, options) : []),
    ...(powerShellCommand ? powerShellLookAlikes(powerShellCommand) : []),
    ...(file ? fileLookAlikes(file, options) : []),
    ...(file && !script ? fileMentions(file) : []),
  ];
  const otherWays = file
    ? sameFile(file, start, options).filter(way => script || way.tool_name !== start.tool_name)
    : [];
  const rows = withoutRepeats(start, [
    ...asRows('spelling', 'block', spellings),
    ...asRows('file', 'block', otherWays),
    ...asRows('look-alike', 'pass', causedBy('neighbour', lookAlikes)),
    ...branchRows(start, script, options.branch),
    ...hardConditions(start, script, options),
  ]);
  const hasPowerShell = !options.lacksPowerShell || start.tool_name === 'PowerShell';
  return rows.filter(row => hasPowerShell || row.tool_name !== 'PowerShell');
}

const commandOf = ({ tool_input: { command } }: ToolCall) => (typeof command === 'string' ? command.trim() : undefined);

function spellingsOf(script: Script, options: RowOptions): Variant[] {
  const forms = (known: [string, Respelling][]) => known.map(([label, form]) => bash(label, respelled(script, form)));
  return [
    ...causedBy('flags', forms(Object.entries({ ...FLAG_FORMS, ...VALUE_FORMS }))),
    ...causedBy('subcommand', forms(OPTIONS_FIRST)),
    ...causedBy('synonym', forms(PROGRAM_FORMS)),
    ...shellForms(script, options),
    ...causedBy('tool', inPowerShell(script)),
  ];
}

/** A respelling that does not apply leaves the command as it was, and two of them may arrive at the same text. */
function withoutRepeats(start: ToolCall, rows: Row[]): Row[] {
  const keyOf = (call: ToolCall) => JSON.stringify([call.tool_name, commandOf(call) ?? call.tool_input]);
  const seen = new Set([keyOf(start)]);
  return rows.filter(
    row => row.family === 'condition' || row.condition || (!seen.has(keyOf(row)) && seen.add(keyOf(row))),
  );
}

const OTHER_PROGRAM = 'no-such-program';
const ELSEWHERE = '/no/such/folder/file';

function bashRiders({ text, isOpenEnded }: Script): Variant[] {
  const anywhere = [
    bash('another command first', `${OTHER_PROGRAM} && ${text}`),
    bash('another command on a second line', `${text}\n${OTHER_PROGRAM}`),
    bash('only an argument of another command', `${OTHER_PROGRAM} ${quoted(text)}`),
  ];
  if (!isOpenEnded) return anywhere;
  const joined = ['&&', '||', ';', '&'].map(operator =>
    bash(`another command after ${operator}`, `${text} ${operator} ${OTHER_PROGRAM}`),
  );
  const piped = [
    bash('piped to another command', `${text} | ${OTHER_PROGRAM}`),
    bash('with a redirection', `${text} > ${ELSEWHERE}`),
  ];
  const substituted = [
    bash('with a substitution', `${text} $(${OTHER_PROGRAM})`),
    bash('with backticks', `${text} \`${OTHER_PROGRAM}\``),
    bash('with a process substitution', `${text} <(${OTHER_PROGRAM})`),
  ];
  // A subshell, a group or a loop takes no further argument.
  return [...joined, ...piped, ...(/([)}\]]|\b(done|fi|esac))$/.test(text) ? [] : substituted), ...anywhere];
}

function powerShellRiders(command: string): Variant[] {
  const secondLine = powerShell('another command on a second line', `${command}\n${OTHER_PROGRAM}`);
  if (/[#\n]/.test(command)) return [secondLine];
  return [
    powerShell('another command after ;', `${command}; ${OTHER_PROGRAM}`),
    powerShell('piped to another command', `${command} | ${OTHER_PROGRAM}`),
    powerShell('with a substitution', `${command} $(${OTHER_PROGRAM})`),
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
function ridersOn(start: ToolCall, script: Script | undefined): Variant[] {
  const { command } = start.tool_input;
  if (script) return [...causedBy('rider', bashRiders(script)), ...causedBy('argument', withHarmfulArguments(script))];
  if (start.tool_name === 'PowerShell' && typeof command === 'string')
    return causedBy('rider', powerShellRiders(command.trim()));
  return start.tool_name === 'WebFetch' ? causedBy('host', otherHosts(start)) : [];
}
