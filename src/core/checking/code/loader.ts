import type { LRParser } from '@lezer/lr';
import { basename } from 'pathe';
import { versionOfHook } from '../../guardrails/answer';
import { RULE_FILE } from '../../guardrails/rules';
import { below, folderOf, isInside, isRooted, pathFrom } from '../../paths';
import { wholeOf, type Language, type Place, type Unit } from './place';
import type { Trace } from './trace';
import { textOf, type Value } from './value';

const MOST_FILES = 30;
const PATH_WORK = 50;
const LONGEST_SCRIPT = 256 * 1024;

/** What the readers are told of the machine. */
export interface CodeFacts {
  kindOf(path: string): 'missing' | 'folder' | 'file' | 'executable' | undefined;
  /** The text of a script, with its line endings, unsaved changes included. */
  read(path: string): string | undefined;
  /** Asked only when such code is met, since loading a parser takes time. */
  parser(language: 'python' | 'javascript'): LRParser;
  /** Is told of an error that nothing expected, after which the work goes on. */
  logError?(error: unknown): void;
}

export function languageOf(program: string): Language | undefined {
  if (/^(da)?sh$/.test(program)) return 'sh';
  if (/^(bash|zsh)$/.test(program)) return 'bash';
  if (/^(python[\d.]*|uv)$/.test(program)) return 'python';
  return /^(node|bun|deno|tsx|ts-node)$/.test(program) ? 'javascript' : undefined;
}

const interpreterOf = (text: string) => /^#!\s*(?:\S*env\s+(?:-S\s+)?)?(?:npx\s+)?(\S+)/.exec(text)?.[1];

/** Fetches the scripts that one hook leads to, within bounds, and notes each that it cannot. */
export class Loader {
  private readonly files = new Map<string, Place>();
  private readonly roots: string[];

  constructor(
    private readonly trace: Trace,
    readonly facts: CodeFacts,
    private readonly project: string,
    pluginRoot?: string,
  ) {
    this.roots = pluginRoot ? [project, pluginRoot] : [project];
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  isFile(path: string): boolean {
    const kind = this.facts.kindOf(path);
    return kind === 'file' || kind === 'executable';
  }

  /** The file that a value names. A relative one is looked for in the project, unless the code has moved. */
  pathOf(value: Value | undefined): string | undefined {
    if (value?.kind === 'either' && !textOf(value))
      return value.parts.map(option => this.pathOf(option)).find(path => path && this.isFile(path));
    const [text, { value: folder }] = [textOf(value), this.trace.folder];
    if (!text) return undefined;
    this.trace.flow.meter.spend(PATH_WORK + (textOf(folder)?.length ?? 0) / 4);
    const start = folder.kind === 'constant' ? this.project : textOf(folder);
    return isRooted(text) ? pathFrom(this.project, text) : start && pathFrom(pathFrom(this.project, start), text);
  }

  /** The code in a file, for the code at `at`. Without a `language`, its first line tells. */
  load(path: string, start: Unit['start'], at: Place, language?: Language): Unit | undefined {
    const { trace } = this;
    if (this.facts.kindOf(path) === 'missing') {
      // The checks of the hook's own command report what that names.
      if (at.file.path && this.isOurs(path) && !trace.expectsFailure && !trace.hasLookedFor(path))
        trace.reading.missing.push({ ...trace.flow.step(at), file: path });
      trace.reading.delegates = true;
      return undefined;
    }
    if (path.endsWith('.cjs') && versionOfHook(this.facts.read(path) ?? '')) {
      trace.reading.guardrails = this.facts.read(pathFrom(folderOf(path), `../../${RULE_FILE}`)) ?? '';
      trace.reading.delegates = true;
      return undefined;
    }
    // A script of the user's own may keep its library beside it.
    if (!at.file.path && !this.isOurs(path)) this.roots.push(folderOf(path));

    const refusal = this.refusal(path);
    const text = refusal ? '' : (this.facts.read(path) ?? '');
    // With no first line to say otherwise, the shell that runs the hook reads it.
    const interpreter = basename(interpreterOf(text) ?? 'sh');
    language ??= languageOf(interpreter);
    if (refusal || !language) return void trace.couldNotRead(path, refusal ?? `it is written for ${interpreter}`);

    const whole = this.files.get(path) ?? wholeOf({ path, text });
    this.files.set(path, whole);
    return { text, language, start, whole };
  }

  private isOurs(path: string): boolean {
    return this.roots.some(root => isInside(root, path));
  }

  private refusal(path: string): string | undefined {
    const inside = this.roots.map(root => below(root, path)).findLast(rest => rest !== undefined);
    if (inside === undefined) return 'it lies outside the project';
    if (/(^|\/)(node_modules|dist|\.?venv)\//.test(inside)) return 'an install or a build made it';
    if (!this.has(path) && this.files.size >= MOST_FILES) return `its hook leads to more than ${MOST_FILES} files`;
    const text = this.facts.read(path);
    if (text === undefined || text.includes('\0')) return 'it cannot be read as text';
    return text.length > LONGEST_SCRIPT ? `it is larger than ${LONGEST_SCRIPT / 1024} KB` : undefined;
  }
}
