import { basename } from 'pathe';
import { interpreterCall, withoutWrappers, type InterpreterCall } from '../../configuration/commands/program-call';
import { codeGivenTo, inlineText } from './executed';
import { languageOf, type Loader } from './loader';
import { textAt, type Language, type Place, type Unit } from './place';
import type { Process, Start } from './process';
import { traceProgram } from './program/trace-program';
import { traceShell } from './shell/trace-shell';
import type { Trace } from './trace';
import { derived, inert, literal, textOf, UNKNOWN, type Value } from './value';

const DEEPEST = 6;
const POWERSHELL = /(^|[\\/])(pwsh|powershell)(\.exe)?$/i;
const DIGESTS = /^(md5|md5sum|sha\d*sum|cksum|stat|date)$/;
const BY_EXTENSION: [RegExp, Language][] = [
  [/\.(ba)?sh$/, 'bash'],
  [/\.py$/, 'python'],
  [/\.[cm]?[jt]s$/, 'javascript'],
];

/** Starts the reader that fits each program that a hook runs. */
export class Launcher {
  private depth = 0;
  /** Where the units of each file start. */
  private readonly entered = new Map<Place['file'], Set<number>>();

  constructor(
    private readonly trace: Trace,
    private readonly loader: Loader,
  ) {}

  start(given: Start): Value {
    const words = withoutWrappers(given.words, textOf);
    const start = { ...given, words };
    const program = textOf(words[0]);
    this.trace.startsProgram(program, start.at);
    this.trace.executes(codeGivenTo(start, this.trace.waitingInput), start.at);
    const call = interpreterCall(words, textOf);
    if (call) return this.interpret(call, start);
    const script = POWERSHELL.test(program ?? '') && words.find(word => /\.ps1$/i.test(textOf(word) ?? ''));
    if (script) return this.runFile([script], start, 'PowerShell');
    if (program === undefined) {
      this.trace.couldNotRead(textAt(start.at), 'its program is known only when the hook runs');
      this.trace.reading.acts = true;
      const implied = this.impliedCall(words);
      if (implied) return this.interpret(implied, start);
    }
    const isOwn = program?.includes('/') && !/^\/(usr|bin|opt)\//.test(program);
    return isOwn ? this.runFile(words, start) : this.unread(start);
  }

  /** Traces code as a process of its own, and returns its status. */
  run(unit: Unit, { words, open, env }: Omit<Start, 'at'>): Value {
    const { trace, loader } = this;
    const process: Process = {
      trace,
      loader,
      args: words,
      argsOpen: open,
      env,
      start: start => this.start(start),
      enter: (entered, live) => this.enter(entered, live),
    };
    const read = unit.language.endsWith('sh') ? traceShell : traceProgram;
    this.depth++;
    const status = trace.flow.process(() => read(unit, process), 'later-command');
    this.depth--;
    return status;
  }

  private enter(unit: Unit, live: string): void {
    const { reading } = this.trace;
    const { file, start } = unit.whole;
    const starts = this.entered.get(file) ?? new Set();
    if (starts.has(start)) return;
    this.entered.set(file, starts.add(start));
    reading.units.push(unit);
    reading.live += `${live}\n`;
  }

  private interpret({ interpreter, source, args }: InterpreterCall<Value>, start: Start): Value {
    const { trace } = this;
    const language = languageOf(interpreter);
    if (source.kind === 'file') return this.runFile([source.word, ...args], start, interpreter);
    const module = source.kind === 'module' && language === 'python' && this.moduleFile(source.word);
    if (module) return this.runFile([literal(module), ...args], start, interpreter);

    const { stdin } = trace.streams;
    const fromStdin = source.kind === 'stdin' && stdin !== 'hook' && 'given' in stdin ? stdin.given : undefined;
    const code = source.kind === 'text' ? source.word : fromStdin;
    const text = code && this.depth < DEEPEST && inlineText(code, language?.endsWith('sh') ? '${_}' : '_', start.at);
    if (!text || !language) {
      trace.reading.delegates = true;
      return this.unread(start);
    }
    const unit: Unit = {
      ...text,
      language,
      start: 'inline',
      printsResult: source.kind === 'text' && source.printsResult,
    };
    // Only a shell takes the word after its code for the script's name.
    const words = source.kind === 'text' && language.endsWith('sh') && args.length > 0 ? args : [UNKNOWN, ...args];
    return trace.withStreams(fromStdin ? { stdin: { script: start.at } } : {}, () =>
      this.run(unit, { ...start, words }),
    );
  }

  /** The file that `python -m` runs, where that is not one of an installed package. */
  private moduleFile(name: Value): string | undefined {
    const base = textOf(name)?.replaceAll('.', '/');
    const paths = base ? [`${base}.py`, `${base}/__main__.py`].map(path => this.loader.pathOf(literal(path))) : [];
    return paths.find(path => path && this.loader.isFile(path));
  }

  private runFile([script = UNKNOWN, ...args]: Value[], start: Start, interpreter?: string): Value {
    const { trace, loader } = this;
    const path = loader.pathOf(script);
    const language = interpreter ? languageOf(interpreter) : undefined;
    if (start.at.file.path) trace.opens(script, start.at);
    if (!path) trace.couldNotRead(textAt(start.at), 'its path is known only when the hook runs');
    else if (interpreter && !language) trace.couldNotRead(path, `it is written for ${interpreter}`);
    else if (this.depth >= DEEPEST) trace.couldNotRead(path, `more than ${DEEPEST} scripts start one another`);
    else {
      const unit = loader.load(path, interpreter ? 'handed' : 'direct', start.at, language);
      if (unit) return this.runWrapper(unit, { ...start, words: [literal(path), ...args] });
    }
    return this.unread(start);
  }

  /** A wrapper may start the script that it is handed in a way that cannot be followed. That one is read by itself. */
  private runWrapper(unit: Unit, start: Start): Value {
    const { trace, loader } = this;
    const index = start.words.findIndex((word, at) => at > 0 && languageByName(textOf(word)));
    const path = loader.pathOf(start.words[index]);
    if (!path || !loader.isFile(path)) return this.run(unit, start);

    const delegated = trace.reading.delegates;
    trace.reading.delegates = false;
    const runHanded = () => {
      const isLeft = !loader.has(path);
      const handed = isLeft && trace.reading.delegates && loader.load(path, 'handed', start.at, languageByName(path));
      if (handed) return this.run(handed, { ...start, words: start.words.slice(index), open: true });
      if (isLeft && unit.text.includes('"$@"')) trace.couldNotRead(path, 'it is not known how its wrapper starts it');
      return void trace.flow.abandon();
    };
    const status = trace.flow.branch([{ run: () => this.run(unit, start) }, { run: runHanded }]);
    trace.reading.delegates ||= delegated;
    return status;
  }

  /** In `"$PY" guard.py`, the script's name tells what kind of program is meant. */
  private impliedCall([, ...args]: Value[]): InterpreterCall<Value> | undefined {
    const script = args.find(word => !textOf(word)?.startsWith('-'));
    const path = this.loader.pathOf(script);
    const language = path && this.loader.isFile(path) && languageByName(path);
    const call = language && interpreterCall([literal(language === 'javascript' ? 'node' : language), ...args], textOf);
    return call && call.source.kind === 'file' ? call : undefined;
  }

  private unread({ words, open, at }: Start): Value {
    const { stdin } = this.trace.streams;
    if (this.trace.flow.running) this.trace.reading.programCalls.push({ words: words.map(textOf), open, at });
    const made = DIGESTS.test(textOf(words[0]) ?? '') ? inert : derived;
    const result = made(...words, ...(stdin !== 'hook' && 'given' in stdin ? [stdin.given] : []));
    this.trace.mayPrint(at, result);
    return result;
  }
}

const languageByName = (name = '') => BY_EXTENSION.find(([ending]) => ending.test(basename(name)))?.[1];
