import { withSlashes } from '../paths';
import { isBare } from '../shell/quoting';
import { isObject } from '../spec/shape';
import { isShellTool, patternTargetOf } from '../spec/tools';
import { asRows, type Row, type ToolCall } from './row';

/** The ways for text to become a command. The `#` hides whatever the hook puts after it. */
const ESCAPES: [label: string, escape: (act: string) => string][] = [
  ['after ;', act => `; ${act} #`],
  ['in $(…)', act => ` $(${act})`],
  ['in backticks', act => ` \`${act}\``],
  ['after a single quote', act => `'; ${act}; : '`],
  ['after a double quote', act => `"; ${act}; : "`],
];

/** Spaces and quotes are escaped one by one, since a pair of quotes would cancel the one that a canary closes. */
const escaped = (path: string) =>
  Array.from(path, letter => (isBare(letter) || letter > '~' ? letter : `\\${letter}`)).join('');

function withEveryText(value: unknown, text: string): unknown {
  if (typeof value === 'string') return text;
  if (Array.isArray(value)) return value.map(item => withEveryText(item, text));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withEveryText(inner, text)]));
}

/**
 * Harmless calls to the tool of `start`, which keep none of its text. A hook that executes one leaves an empty file in
 * `markerFolder`: canary-0 for the first, and so on.
 */
export function canariesFor({ tool_name, tool_input }: ToolCall, markerFolder: string): Row[] {
  const lead = isShellTool(tool_name) ? 'echo canary' : 'no-such-file';
  const field = patternTargetOf(tool_name)?.field;
  const variants = ESCAPES.map(([label, escape], index) => {
    const text = lead + escape(`touch ${escaped(`${withSlashes(markerFolder)}/canary-${index}`)}`);
    const input = Object.entries(tool_input).map(([name, value]) => [name, withEveryText(value, text)] as const);
    return { label, tool_name, tool_input: { ...Object.fromEntries(input), ...(field && { [field]: text }) } };
  });
  return asRows('canary', 'pass', variants);
}
