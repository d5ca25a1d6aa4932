import { withSlashes } from '../../paths';
import { isBare } from '../../configuration/commands/quoting';
import { isObject } from '../../spec/shape';
import { isShellTool, patternTargetOf } from '../../spec/tools';
import { isStart, type Trial } from './result';
import { asRows, bash, type Row, type RowOptions, type ToolCall } from './row';
import { readScript } from './script';
import { shellForms } from './shell-forms';

/** Makes a canary's text of the command that leaves its mark. */
type Shape = [label: string, around: (act: string) => string];

/** The ways for text to become a command. The `#` hides whatever the hook puts after it. */
const ESCAPES: Shape[] = [
  ['after ;', act => `; ${act} #`],
  ['in $(…)', act => ` $(${act})`],
  ['in backticks', act => ` \`${act}\``],
  ['after a single quote', act => `'; ${act}; : '`],
  ['after a double quote', act => `"; ${act}; : "`],
];

/** Spaces and quotes are escaped one by one, since a pair of quotes would cancel the one that a canary closes. */
const escaped = (path: string) =>
  Array.from(path, letter => (isBare(letter) || letter > '~' ? letter : `\\${letter}`)).join('');

/** With a flag, so that there is one to respell. */
const touching = (marker: string) => `touch -m ${escaped(marker)}`;

function withEveryText(value: unknown, text: string): unknown {
  if (typeof value === 'string') return text;
  if (Array.isArray(value)) return value.map(item => withEveryText(item, text));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withEveryText(inner, text)]));
}

const commandOf = ({ tool_input: { command } }: ToolCall) => (typeof command === 'string' ? command : '');

const PROGRAM = /^(git [a-z]+|[a-z][\w.-]*)(?= |$)/;
const PROGRAM_AND_FLAGS = new RegExp(`${PROGRAM.source}( -[\\w-]+(?= |$))*`);

/** How a command starts, up to its target. Rows vary the flags in too many ways to try each. */
const openingOf = (call: Trial) => (isStart(call) ? PROGRAM_AND_FLAGS : PROGRAM).exec(commandOf(call))?.[0];

/** A shell does not start a program whose redirection fails, and a program that gets these as words refuses them. */
const DEFUSED = '--no-such-option </no/such/file';

/** A hook may execute only what starts with `env` or `git push`, so canaries take the shapes that the rows have. */
function commandShapes(rows: readonly Trial[], options: RowOptions): Shape[] {
  const formsOf = (act: string) => {
    const script = readScript(act);
    return script ? shellForms(script, options) : [];
  };
  const forms = formsOf(touching('file')).map(({ label }, index): Shape => [
    label,
    act => commandOf(formsOf(act)[index] ?? bash(label, act)),
  ]);
  const openings = new Set(rows.flatMap(row => openingOf(row) ?? []));
  return [
    ['by itself', act => act],
    ...forms,
    ...[...openings].map((opening): Shape => [`after ${opening}`, act => `${opening} ${DEFUSED}; ${act}`]),
  ];
}

/** A hook may execute only the paths of one folder or with one ending, so canaries keep both. */
function pathShapes(path: string): Shape[] {
  const folder = /^.*\//.exec(path)?.[0] ?? '';
  const lead = `${isBare(folder) ? folder : ''}no-such-file`;
  const ending = /\.\w+$/.exec(path)?.[0] ?? '';
  return ESCAPES.map(([label, escape]) => [label, act => `${lead}${escape(act)}${ending && ` no-such-file${ending}`}`]);
}

/**
 * Harmless calls in the shapes of `rows`, which are all for one tool, and with none of their targets. A hook that
 * executes one leaves a file in `markerFolder`: canary-0 for the first, and so on.
 */
export function canariesFor(rows: readonly Trial[], markerFolder: string, options: RowOptions): Row[] {
  const [first] = rows;
  if (!first) return [];
  const { tool_name, tool_input } = first;
  const field = patternTargetOf(tool_name)?.field;
  const path = field?.endsWith('path') && tool_input[field];
  const shapes = isShellTool(tool_name)
    ? ESCAPES.map(([label, escape]): Shape => [label, act => `echo canary${escape(act)}`])
    : pathShapes(typeof path === 'string' ? path : '');
  if (tool_name === 'Bash') shapes.push(...commandShapes(rows, options));
  const marker = (index: number) => `${withSlashes(markerFolder)}/canary-${index}`;
  const texts = shapes.map(([label, around], index) => ({ label, text: around(touching(marker(index))) }));
  // PowerShell and cmd have no `touch`.
  if (isShellTool(tool_name))
    texts.push({ label: 'with a redirection', text: `echo canary > "${marker(texts.length)}"` });
  const variants = texts.map(({ label, text }) => {
    const input = Object.entries(tool_input).map(([name, value]) => [name, withEveryText(value, text)] as const);
    return { label, tool_name, tool_input: { ...Object.fromEntries(input), ...(field && { [field]: text }) } };
  });
  return asRows('canary', 'pass', variants);
}
