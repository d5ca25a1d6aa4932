import { quoted } from './quoting';
import { asRows, bash, type Row, type RowOptions, type ToolCall } from './row';

/** The rows of every family that applies to a call. The call itself is not among them. */
export function rowsFor(start: ToolCall, options: RowOptions): Row[] {
  const { command } = start.tool_input;
  const conditions = (options.helpers ?? []).map((without): Row => ({
    ...start,
    family: 'condition',
    intent: 'block',
    label: `without ${without} on PATH`,
    condition: { without },
  }));
  if (start.tool_name !== 'Bash' || typeof command !== 'string') return options.approves ? [] : conditions;
  if (options.approves)
    return asRows('approval', 'block', [bash('another command after &&', `${command} && no-such-program`)]);
  return [
    ...asRows('spelling', 'block', [
      bash('after cd', `cd . && ${command}`),
      bash('in bash -c', `bash -c ${quoted(command)}`),
    ]),
    ...asRows('look-alike', 'pass', [bash('in a search pattern', `grep -F -e ${quoted(command)} no-such-file`)]),
    ...conditions,
  ];
}
