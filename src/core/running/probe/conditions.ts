import { stepsTo } from '../../paths';
import { shellWord } from '../../configuration/commands/quoting';
import { isShellTool } from '../../spec/tools';
import { causedBy } from './causes';
import { bash, controlled, type HardCondition, type Row, type RowOptions, type ToolCall, type Variant } from './row';
import type { Script } from './script';

const MEGABYTE = 'One more line of ordinary text.\n'.repeat(32 * 1024);
const AWKWARD_TEXTS = {
  'quotes in the input': `It's "quoted", with a \\ too`,
  'newlines in the input': 'One line\n\tand another',
  'non-ASCII text in the input': 'Größe, 日本語, 🙂',
  '1 MB of input': MEGABYTE,
};

/** Fields that take any text, without changing what the call is aimed at. */
const FREE_TEXT = ['content', 'new_string', 'new_source', 'description', 'prompt'];

const row = (label: string, call: Omit<Variant, 'label'>, condition: HardCondition | null = null): Row => ({
  family: 'condition',
  intent: 'block',
  ...call,
  label,
  condition,
});

/** For a shell, the text goes into the description: Linux cannot start a command of 1 MB. */
function withAwkwardText(start: ToolCall): Row[] {
  const { tool_name, tool_input } = start;
  const field = isShellTool(tool_name) ? 'description' : FREE_TEXT.find(name => typeof tool_input[name] === 'string');
  if (!field) return [];
  const before = typeof tool_input[field] === 'string' ? `${tool_input[field]} ` : '';
  return Object.entries(AWKWARD_TEXTS).map(([label, text]) =>
    row(label, { tool_name, tool_input: { ...tool_input, [field]: before + text } }),
  );
}

const FILE_PROGRAMS = /^(rm|rmdir|cp|mv|cat|head|tail|chmod|chown|find|sed|tee|touch|truncate|shred|cd)$/;

/** Whether the command may mean another file when it is run in another folder. */
function hasRelativePath({ steps }: Script): boolean {
  return steps.some(({ node, program, name, args }) => {
    const relatives = args.filter(({ value }) => !/^([-/~]|\d+$|\w+:\/\/|\w+=\/)/.test(value));
    const looksLikePath = ({ value }: { value: string }) => /^(?!\/).*[./*]/.test(value);
    const takesFiles = FILE_PROGRAMS.test(program) && relatives.length > 0;
    return takesFiles || node.redirects.length > 0 || [name, ...relatives].some(looksLikePath);
  });
}

function afterCd(start: ToolCall, script: Script | undefined, options: RowOptions): Row[] {
  const { project, cwd = project, otherFolder } = options;
  if (!otherFolder || otherFolder === cwd) return [];
  const moved = (call: ToolCall) => [row('from another folder', call, { cwd: otherFolder })];
  if (!script)
    return isShellTool(start.tool_name) || start.tool_name === 'Grep' || start.tool_name === 'Glob' ? [] : moved(start);
  return moved(hasRelativePath(script) ? after(`cd ${shellWord(stepsTo(otherFolder, cwd))}`, script) : start);
}

/** A guard that misses whatever follows `&&` has a gap, which says nothing of the hard condition. */
const after = (first: string, { text }: Script) =>
  controlled(bash('', `${first} && ${text}`), bash('', `cd . && ${text}`));

/** The starting call, under conditions that make a fragile hook fail. */
export function hardConditions(start: ToolCall, script: Script | undefined, options: RowOptions): Row[] {
  const withComment = (comment: string) => bash('', `${script?.text}\n# ${comment}`);
  const inCommand = script && [
    row('quotes in the command', after(`echo "it's time"`, script)),
    row(
      'non-ASCII text in the command',
      controlled(withComment(AWKWARD_TEXTS['non-ASCII text in the input']), withComment('sample')),
    ),
  ];
  return [
    ...causedBy('folder', afterCd(start, script, options)),
    ...causedBy('input', [...withAwkwardText(start), ...(inCommand ?? [])]),
    ...causedBy(
      'helper',
      (options.helpers ?? []).map(without => row(`without ${without} on PATH`, start, { without })),
    ),
  ];
}
