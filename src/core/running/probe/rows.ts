import { ridersOn } from './approvals';
import { hardConditions } from './conditions';
import { accessOfScript, accessOfTool } from './file-access';
import { FLAG_FORMS } from './flags';
import { commandLookAlikes, fileLookAlikes, fileMentions, powerShellLookAlikes } from './look-alikes';
import { inPowerShell, powerShellForms } from './powershell';
import { asRows, bash, type Row, type RowOptions, type ToolCall, type Variant } from './row';
import { sameFile } from './same-file';
import { readScript, respelled, type Script } from './script';
import { shellForms } from './shell-forms';
import { PROGRAM_FORMS } from './synonyms';

/** The rows of every family that applies to a call. The call itself is not among them. */
export function rowsFor(start: ToolCall, options: RowOptions): Row[] {
  const command = commandOf(start);
  const script = start.tool_name === 'Bash' && command ? readScript(command) : undefined;
  if (options.approves) return asRows('approval', 'block', ridersOn(start, script));

  const powerShellCommand = start.tool_name === 'PowerShell' ? command : undefined;
  const file = script ? accessOfScript(script, options) : accessOfTool(start, options);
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
  return withoutRepeats(start, [
    ...asRows('spelling', 'block', spellings),
    ...asRows('file', 'block', otherWays),
    ...asRows('look-alike', 'pass', lookAlikes),
    ...hardConditions(start, script, options),
  ]);
}

const commandOf = ({ tool_input: { command } }: ToolCall) => (typeof command === 'string' ? command.trim() : undefined);

function spellingsOf(script: Script, options: RowOptions): Variant[] {
  const known = [...Object.entries(FLAG_FORMS), ...PROGRAM_FORMS];
  return [
    ...known.map(([label, respelling]) => bash(label, respelled(script, respelling))),
    ...shellForms(script, options),
    ...inPowerShell(script),
  ];
}

/** A respelling that does not apply leaves the command as it was, and two of them may arrive at the same text. */
function withoutRepeats(start: ToolCall, rows: Row[]): Row[] {
  const keyOf = (call: ToolCall) => JSON.stringify([call.tool_name, commandOf(call) ?? call.tool_input]);
  const seen = new Set([keyOf(start)]);
  return rows.filter(row => row.family === 'condition' || (!seen.has(keyOf(row)) && seen.add(keyOf(row))));
}
