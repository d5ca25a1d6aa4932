import { isRooted, pathFrom } from '../../paths';
import { own } from '../../spec/shape';
import type { Hook } from '../hook';
import { invocationsOf, perHook, type Argument, type At, type KnownFolders } from './invocations';
import { pathVariables } from './launch';
import { interpreterCall } from './program-call';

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
