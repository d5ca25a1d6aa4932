import type { Redirection, Word } from 'unbash';
import { pathWithHome } from '../../paths';
import { own } from '../../spec/shape';
import type { RowOptions, ToolCall } from './row';
import { literalOf, readScript, type Script, type ScriptCommand } from './script';

/** What a call does to the one file that it is about. */
export type FileAccess = { path: string } & ({ kind: 'read' } | { kind: 'write'; content: string; replaces?: string });

const SOME_CONTENT = 'sample\n';
const READERS = ['cat', 'head', 'tail', 'less', 'more', 'base64', 'strings', 'xxd'];
const PATH_FIELDS: Record<string, string> = {
  Read: 'file_path',
  Grep: 'path',
  Edit: 'file_path',
  Write: 'file_path',
  NotebookEdit: 'notebook_path',
};

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

function absolute(path: string, { project, home, cwd = project }: RowOptions): string {
  return pathWithHome(cwd, home, path);
}

export function accessOf(call: ToolCall, options: RowOptions): FileAccess | undefined {
  const script = call.tool_name === 'Bash' ? readScript(textOf(call.tool_input.command) ?? '') : undefined;
  return script ? accessOfScript(script, options) : accessOfTool(call, options);
}

function accessOfTool({ tool_name, tool_input }: ToolCall, options: RowOptions): FileAccess | undefined {
  const written = textOf(tool_input[own(PATH_FIELDS, tool_name) ?? '']);
  if (!written) return undefined;
  const path = absolute(written, options);
  // Grep may name a folder, which the other readers cannot open.
  if (tool_name === 'Grep') return /(\.env[\w.]*|[^\\/]\.\w+)$/.test(path) ? { kind: 'read', path } : undefined;
  if (tool_name === 'Read') return { kind: 'read', path };
  const content = textOf(tool_input.content ?? tool_input.new_string ?? tool_input.new_source) ?? SOME_CONTENT;
  return { kind: 'write', path, content, replaces: textOf(tool_input.old_string) };
}

/** Only for a lone command with one file: with more, it is not known which one the guard protects. */
function accessOfScript({ steps, isPipeline }: Script, options: RowOptions): FileAccess | undefined {
  const [step, ...others] = steps;
  if (!step || others.length || !isPipeline || step.node.name !== step.name) return undefined;
  const pathOf = (word: Word | undefined) => {
    const value = word && literalOf(word);
    const isQuotedTilde = value?.startsWith('~') && !word?.text.startsWith('~/');
    return value && !isQuotedTilde && !value.startsWith('/dev/') ? absolute(value, options) : undefined;
  };
  const operands = step.args.filter(({ value }) => !/^(-.*|\d+)$/.test(value));
  const outputs = step.node.redirects.flatMap(outputOf);
  if (READERS.includes(step.program) && operands.length === 1 && !outputs.length) {
    const path = pathOf(operands[0]);
    return path ? { kind: 'read', path } : undefined;
  }
  const path = outputs.length === 1 ? pathOf(outputs[0]) : undefined;
  const content = printedBy(step);
  return path && content !== undefined ? { kind: 'write', path, content } : undefined;
}

const outputOf = (redirect: Redirection): Word[] =>
  redirect.type === 'Redirect' && /^>>?$/.test(redirect.operator) && !redirect.descriptor && redirect.target
    ? [redirect.target]
    : [];

function printedBy({ program, args, node }: ScriptCommand): string | undefined {
  if (program === 'echo') return `${args.map(word => word.value).join(' ')}\n`;
  const document = node.redirects.find(redirect => redirect.type === 'HereDoc');
  return program === 'cat' && !args.length ? document?.body.text : undefined;
}
