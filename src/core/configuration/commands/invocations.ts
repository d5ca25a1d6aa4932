import type { SyntaxNode, Word, WordPart } from 'unbash';
import { memoStore } from '../../memo';
import { isRooted, pathFrom } from '../../paths';
import { own } from '../../spec/shape';
import type { Hook } from '../hook';
import type { HookFile, HookSite } from '../hook-file';
import { child, spanInString, type Node, type Span } from '../tree';
import { readCommandLine, spanOf, type CommandLine } from './command-line';
import { pathVariables } from './launch';
import { interpreterCall, withoutWrappers } from './program-call';

/** Offsets in the handler's `command`, or in one of its `args`. */
export interface At extends Span {
  arg?: number;
}

export interface Argument {
  /** With the path variables filled in. Undefined when it depends on anything else. */
  value?: string;
  /** As written. */
  text: string;
  at: At;
}

/** A program that a hook starts, with wrappers such as `env` and `timeout` taken off. */
export interface Invocation {
  program: Argument;
  args: Argument[];
  guarded: boolean;
  /** Where a `cd` before it has led: absent without one, null when that is not known. */
  folder?: string | null;
}

export interface KnownFolders {
  project: string;
  home: string;
}

export const LONGEST_COMMAND = 10_000;

/** The command of a hook that a POSIX shell will read, unless it is too long to check on a keystroke. */
export function shellLineOf({ handler }: Hook): CommandLine | undefined {
  const isShell = handler?.type === 'command' && !handler.args && handler.shell !== 'powershell';
  return isShell && handler.command.length <= LONGEST_COMMAND ? readCommandLine(handler.command) : undefined;
}

function partValue(part: WordPart, variables: Record<string, string>): string | undefined {
  if (part.type === 'Literal' || part.type === 'SingleQuoted') return part.value;
  if (part.type === 'DoubleQuoted') return joined(part.parts, variables);
  if (part.type === 'SimpleExpansion') return own(variables, part.text.slice(1));
  const isPlain =
    part.type === 'ParameterExpansion' && !part.prefix && (!part.operation || /^:?-$/.test(part.operation.operator));
  return isPlain ? own(variables, part.parameter) : undefined;
}

function joined(parts: readonly WordPart[], variables: Record<string, string>): string | undefined {
  const values = parts.map(part => partValue(part, variables));
  return values.includes(undefined) ? undefined : values.join('');
}

function wordArgument(word: Word, variables: Record<string, string>): Argument {
  const value = word.parts ? joined(word.parts, variables) : word.value;
  const tilde = word.text.startsWith('~');
  return {
    text: word.text,
    at: spanOf(word),
    value: tilde ? (/^~(\/|$)/.test(word.text) ? value?.replace('~', () => variables.HOME ?? '~') : undefined) : value,
  };
}

/** An assignment before the command counts as one whatever its value is. */
const unwrapped = (words: Argument[]) =>
  withoutWrappers(words, word => word?.value ?? /^\w+=/.exec(word?.text ?? '')?.[0]);

/** Remembers what follows from a hook's content and place, both of which its id stands for. */
export function perHook<T>(compute: (hook: Hook, places: KnownFolders) => T): (hook: Hook, places: KnownFolders) => T {
  const remembered = memoStore<{ places: KnownFolders; root?: string; result: T }>();
  return (hook, places) => {
    const root = hook.source.plugin?.root;
    const known = remembered(hook.id, () => ({ places, root, result: compute(hook, places) }));
    const holds = known.places.project === places.project && known.places.home === places.home && known.root === root;
    return holds ? known.result : compute(hook, places);
  };
}

export const invocationsOf = perHook(findInvocations);

function findInvocations(hook: Hook, { project, home }: KnownFolders): Invocation[] {
  const { handler, source } = hook;
  const placeholders = pathVariables(source, project);
  if (handler?.type === 'command' && handler.args) {
    const words = [handler.command, ...handler.args].map((text, index): Argument => {
      const value = text.replace(/\$\{(\w+)\}/g, (whole, name: string) => own(placeholders, name) ?? whole);
      const unfilled = text.replace(/\$\{(\w+)\}/g, (whole, name: string) => (own(placeholders, name) ? '' : whole));
      const at = { arg: index > 0 ? index - 1 : undefined, start: 0, end: text.length };
      return { text, value: /[$~]/.test(unfilled) ? undefined : value, at };
    });
    const [program, ...args] = unwrapped(words);
    return program ? [{ program, args, guarded: false }] : [];
  }

  const line = shellLineOf(hook);
  if (!line || line.error) return [];
  const variables = Object.fromEntries(
    Object.entries({ ...placeholders, HOME: home }).filter(([name]) => !line.defined.has(name)),
  );
  // A cd lasts until the end of the subshell that it is in.
  const folders = new Map<SyntaxNode | undefined, Invocation['folder']>();
  return line.calls.flatMap(({ words, guarded, subshells }) => {
    const [program, ...args] = unwrapped(words.map(word => wordArgument(word, variables)));
    const folder = folders.get(subshells.findLast(subshell => folders.has(subshell)));
    if (program?.value === 'cd' || program?.value === 'pushd')
      folders.set(subshells.at(-1), isRooted(args[0]?.value ?? '') ? args[0]?.value : null);
    return program ? { program, args, guarded, folder } : [];
  });
}

export const nodeAt = ({ node }: HookSite, { arg }: Pick<At, 'arg'>): Node =>
  (arg === undefined ? child(node, 'command') : child(node, 'args')?.items?.[arg]) ?? node;

export const spanAt = (file: HookFile, site: HookSite, at: At): Span =>
  spanInString(file.text, nodeAt(site, at), at.start, at.end);

export interface ScriptUse {
  /** Absolute. A relative one is resolved against the project. */
  path: string;
  /** It is looked for in Claude's working folder. */
  relative: boolean;
  /** The program that it is handed to. Absent when it is run directly. */
  interpreter?: string;
  /** Its absence is handled. */
  guarded: boolean;
  /** As written. */
  text: string;
  at: At;
}

/** The scripts that a hook runs, where their paths are certain. */
export const scriptsOf = perHook(findScripts);

function findScripts(hook: Hook, places: KnownFolders): ScriptUse[] {
  const called = powerShellScript(hook, places.project);
  if (called?.value) {
    const { value, text, at } = called;
    return [
      { path: pathFrom(places.project, value), relative: false, interpreter: 'powershell', guarded: false, text, at },
    ];
  }
  return invocationsOf(hook, places).flatMap(({ program, args, guarded, folder }) => {
    const use = ({ value = '', text, at }: Argument, interpreter?: string): ScriptUse[] => {
      const relative = !isRooted(value);
      if (relative && folder === null) return [];
      const path = pathFrom(pathFrom(places.project, folder ?? '.'), value);
      return [{ path, relative: relative && folder === undefined, interpreter, guarded, text, at }];
    };
    const call = interpreterCall([program, ...args], word => word?.value);
    if (call)
      return call.source.kind === 'file' && call.source.word.value ? use(call.source.word, call.interpreter) : [];
    const [sourced] = program.value === 'source' || program.value === '.' ? args : [];
    if (sourced) return sourced.value?.match(/\.\w*sh$/) ? use(sourced, program.value) : [];
    const isCommandLine =
      hook.written.args !== undefined &&
      /\s/.test(program.text) &&
      !isRooted(program.text) &&
      !program.text.startsWith('${');
    return program.value?.includes('/') && !isCommandLine ? use(program) : [];
  });
}

const CALL = /^(\s*&\s*)("\$(?:\{(?:env:)?(\w+)\}|env:(\w+))([\\/][^"$`]+\.ps1)")/i;

/** The script of a PowerShell hook that begins as in `& "${CLAUDE_PROJECT_DIR}/a.ps1"`. The rest is not read. */
function powerShellScript({ handler, source }: Hook, project: string): Argument | undefined {
  if (handler?.type !== 'command' || handler.args || handler.shell !== 'powershell') return undefined;
  const [whole = '', lead = '', text = '', braced, bare = '', rest = ''] = CALL.exec(handler.command) ?? [];
  const folder = own(pathVariables(source, project), braced ?? bare);
  if (!folder) return undefined;
  return { text, value: folder + rest.replaceAll('\\', '/'), at: { start: lead.length, end: whole.length } };
}
