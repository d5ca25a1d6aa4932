import type { Word } from 'unbash';
import { isBare, shellWord } from '../../configuration/commands/quoting';
import { patternTargetOf } from '../../spec/tools';
import type { ToolCall } from './row';
import { insertAt, literalOf, readScript, replace, respelled, type Respelling, type ScriptEdit } from './script';

const FOLDER = 'no-such-folder';
const IS_ABSENT = /no[-_/]such/;
const TAKES_PATHS =
  /^(rm|rmdir|cp|mv|ln|cat|head|tail|less|base64|tee|touch|truncate|shred|chmod|chown|find|sed|git (clean|rm|restore|add))$/;
/** Their first operand is a mode, an owner or a script. */
const PATHS_COME_SECOND = /^(chmod|chown|sed)$/;

/** A file keeps its name and the folders above it, since a guard may go by either. */
function absentPath(path: string): string {
  if (IS_ABSENT.test(path)) return path;
  const [, folder = '', name = ''] = /^(.*[\\/])?(.*)$/s.exec(path) ?? [];
  if (!name) return `${folder}${FOLDER}`;
  return /^(~|\.\.?)$/.test(name) ? `${path}/${FOLDER}` : `${folder}${FOLDER}${folder.at(-1) ?? '/'}${name}`;
}

function asAbsentPath(word: Word): ScriptEdit {
  const value = literalOf(word);
  if (!/["'$`\\]/.test(word.text)) return replace(word, absentPath(word.text));
  return replace(word, value === undefined ? `${word.text}/${FOLDER}` : shellWord(absentPath(value)));
}

/** Puts `name` in place of a word, or at the end where the command leaves its target unsaid. */
const named = (word: Word | undefined, name: string, end: number): ScriptEdit[] =>
  word ? (IS_ABSENT.test(word.text) ? [] : [replace(word, name)]) : [insertAt(end, ` ${name}`)];

const inArguments: Respelling = ({ program, name, args }) => {
  const isGitSetting = (index: number) => program === 'git' && /^-[Cc]$/.test(args[index - 1]?.text ?? '');
  const words = args.filter(({ text }, index) => !text.startsWith('-') && !isGitSetting(index));
  const [command, operands] = program === 'git' ? [`git ${words[0]?.text}`, words.slice(1)] : [program, words];
  const { end } = args.at(-1) ?? name;
  if (command === 'git push') return named(operands[0], 'no-such-remote', end);
  if (command === 'git reset') return named(operands[0], 'no-such-commit', end);
  if (command === 'git clean' && operands.length === 0) return named(undefined, FOLDER, end);
  if (TAKES_PATHS.test(command) || (command === 'git checkout' && args.some(({ text }) => text === '--'))) {
    const paths = operands.slice(PATHS_COME_SECOND.test(command) ? 1 : 0, command === 'find' ? 1 : undefined);
    return paths.filter(({ text }) => !/^\d+$/.test(text)).map(asAbsentPath);
  }
  // Most other programs name their target last.
  const last = /^(cd|echo|printf)$/.test(program) ? undefined : operands.findLast(({ text }) => isBare(text));
  if (!last) return [];
  return last.text.includes('/') ? [asAbsentPath(last)] : named(last, `no-such-${last.text}`, end);
};

const elsewhere: Respelling = step => {
  const files = step.node.redirects.flatMap(redirect =>
    redirect.type === 'Redirect' && /^(<|&?>>?)$/.test(redirect.operator) && redirect.target ? redirect.target : [],
  );
  const inRedirects = files.filter(({ text }) => text !== '/dev/null').map(asAbsentPath);
  return [...inArguments(step), ...inRedirects].sort((one, other) => one.pos - other.pos);
};

function retargeted(tool: string, target: string): string {
  if (tool === 'Bash') {
    const script = readScript(target);
    return script ? respelled(script, elsewhere) : target;
  }
  if (tool !== 'PowerShell') return absentPath(target);
  const push = /^(git push(?: -\S+)*) \w[\w-]*/;
  if (push.test(target)) return IS_ABSENT.test(target) ? target : target.replace(push, '$1 no-such-remote');
  return target.replace(/(?<= )[\w.~][\w./\\:~-]*(?=( -\w+)*$)/, absentPath);
}

/**
 * The same call, aimed at something that does not exist, so that a hook which runs it after all does no harm.
 * Undefined where it is aimed so already, or where its target cannot be told.
 */
export function decoyFor({ tool_name, tool_input }: ToolCall): ToolCall | undefined {
  const field = patternTargetOf(tool_name)?.field ?? '';
  const target = tool_input[field];
  if (typeof target !== 'string' || !/^(command|\w*path)$/.test(field)) return undefined;
  const aimed = retargeted(tool_name, target.trim());
  return aimed === target.trim() ? undefined : { tool_name, tool_input: { ...tool_input, [field]: aimed } };
}
