import { basename, isAbsolute, resolve } from 'pathe';
import type { Hook } from '../config/hook';
import type { HookFile, HookSite } from '../config/hook-file';
import type { Span } from '../config/tree';
import { invocationsOf, perHook, spanAt, type Argument, type At, type KnownFolders } from './invocations';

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

const INTERPRETER = /^((ba|da|z)?sh|python[\d.]*|node|ruby|perl|php|bun|deno|tsx|ts-node|uv|source|\.)$/;
/** Options that take no value, and after which the next word is still the script. */
const PLAIN_OPTION =
  /^(-[euxB]+|--(quiet|no-project|no-warnings|script|norc|noprofile|allow-[a-z]+|experimental-strip-types))$/;

function scriptArgument(interpreter: string, args: Argument[]): Argument | undefined {
  const takesRun = ['uv', 'bun', 'deno'].includes(interpreter) && args[0]?.value === 'run';
  const isShell = interpreter.endsWith('sh');
  const script = args
    .slice(takesRun ? 1 : 0)
    .find(({ text }) => !PLAIN_OPTION.test(text) || (text === '-e' && !isShell));
  // A bare word may be a subcommand, a package's script or a module that node completes.
  const looksLikeFile = isShell ? /[./]/ : /\.(\w*sh|py|[cm]?[jt]sx?|rb|pl|php)$/;
  return script?.value &&
    !script.value.startsWith('-') &&
    !script.value.includes('://') &&
    looksLikeFile.test(script.value)
    ? script
    : undefined;
}

/** The scripts that a hook runs, where their paths are certain. */
export const scriptsOf = perHook(findScripts);

function findScripts(hook: Hook, places: KnownFolders): ScriptUse[] {
  return invocationsOf(hook, places).flatMap(({ program, args, guarded, folder }) => {
    const use = ({ value = '', text, at }: Argument, interpreter?: string): ScriptUse[] => {
      const relative = !isAbsolute(value);
      if (relative && folder === null) return [];
      return [
        {
          path: resolve(folder ?? places.project, value),
          relative: relative && folder === undefined,
          interpreter,
          guarded,
          text,
          at,
        },
      ];
    };
    const name = basename(program.value ?? '');
    const script = INTERPRETER.test(name) ? scriptArgument(name, args) : undefined;
    if (script) return use(script, name);
    const isCommandLine =
      hook.written.args !== undefined && /\s/.test(program.text) && !/^(\/|\$\{|[a-z]:)/i.test(program.text);
    return program.value?.includes('/') && !INTERPRETER.test(name) && !isCommandLine ? use(program) : [];
  });
}

export const scriptSpan = (file: HookFile, site: HookSite, { at }: ScriptUse): Span => spanAt(file, site, at);
