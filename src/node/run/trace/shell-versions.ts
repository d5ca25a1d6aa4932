// sh reads no BASH_ENV, and nor does `bash -c` when its stdin is a socket, as a hook's is. So the code that a handler
// may hand to those is found beforehand, and each gets a version that loads the tracer itself.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BUILTINS } from '../../../core/configuration/commands/command-line';
import type { Launch } from '../../../core/configuration/commands/launch';
import { singleQuoted } from '../../../core/configuration/commands/quoting';
import { memoize, memoStore } from '../../../core/memo';
import { folderOf, pathFrom, withSlashes } from '../../../core/paths';
import { readContent } from '../../files/read-content';
import { onPath } from '../../programs';
import { inserted, withProbes } from './shell-probes';
import { expand, readShell, type ShellCode, type Site } from './shell-sites';
import type { TracedRun } from './tracer';

/** How code is given to a shell. tracers/shell-common.sh tells the same from a command's words. */
type Form = 'program' | 'script' | 'sourced' | 'sh-c' | 'bash' | 'bash-c';

interface Version {
  form: Form;
  key: string;
  shebang?: string;
  /** The code for `-c`, or the copy to source. Absent where none is needed, or it could change the answer. */
  traced?: string;
}

const MOST_FILES = 40;
/** Linux's limit on one argument, less a margin. */
const LONGEST_ARGUMENT = 120_000;
const SH_SHEBANG = /^#! ?((?:\/usr)?\/bin\/(?:da)?sh(?: -[eu]+)?|\/usr\/bin\/env (?:da)?sh) *\n/;
/** These would show the probes, or be hidden by them. */
const NOTICES_PROBES =
  /\bset +(-\w+ +)*-\w*[avx]|\b(xtrace|allexport|verbose)\b *$|^\s*alias |\$\(trap\)|^\s*(trap|set) *($|\|)/m;

const runsIn = (shell: string, args: string[], input = '') =>
  spawnSync(shell, args, { input, env: {}, timeout: 5000 }).status === 0;
const isBash = memoize((sh: string) => runsIn(sh, ['-c', 'test -n "$BASH_VERSION"']));

/** A refusal is not kept, since it may come of a timeout. */
const acceptedCode = memoStore<true | undefined>();
const accepts = (sh: string, text: string) =>
  !!acceptedCode(`${sh}\0${text}`, () => runsIn(sh, ['-n'], text) || undefined);

const isSh = (program: string): boolean => /^(da)?sh$/.test(basename(program));

/** The word of a command that holds code for a shell, and its form. */
export function codeIn(words: readonly string[]): { index: number; form: Form } {
  let form: Form = 'program';
  for (const [index, word] of words.entries()) {
    if (form === 'program' && isSh(word)) form = 'script';
    else if (form === 'program' && basename(word, '.exe') === 'bash') form = 'bash';
    else if (word === '-c' && (form === 'script' || form === 'bash')) form = form === 'bash' ? 'bash-c' : 'sh-c';
    else if (
      form === 'program' ? !/^(exec|(.*\/)?env|\w+=.*)$/s.test(word) : form !== 'script' || !/^-(e|u|eu)$/.test(word)
    )
      return { index, form };
  }
  return { index: words.length, form };
}

export const isShellScript = (text: string): boolean => /^#!.*\b(ba|da)?sh\b/.test(text);

export class Versions {
  /** The code that has probes, by the number that they give. */
  readonly units: Pick<ShellCode, 'text' | 'file'>[] = [];
  /** All that was found, with the first line of each script in another language. */
  readonly found: ShellCode[] = [];
  private readonly made = new Map<string, Version>();
  private readonly functions = new Set<string>();
  /** Code that we have not seen may define more functions. */
  private hasUnreadCode = false;
  private readonly sh: string;
  private readonly shIsBash: boolean;

  constructor(private readonly run: TracedRun) {
    this.sh = isSh(run.launch.file) ? (onPath(run.launch.file, run.env) ?? '/bin/sh') : '/bin/sh';
    this.shIsBash = run.platform === 'win32' || isBash(this.sh);
  }

  /** The handler's own process, with the traced version of the code that it is given. */
  launch(): Launch {
    const { launch, cwd } = this.run;
    const words = [launch.file, ...launch.args];
    const { index, form } = codeIn(words);
    const word = words[index];
    if (word === undefined || (form === 'program' && !word.includes('/'))) return launch;
    const inline = form.endsWith('-c');
    const { traced, shebang = '' } = this.version(form, inline ? word : pathFrom(cwd, word)) ?? {};
    // Git Bash gets pipes, so it reads BASH_ENV.
    if (!traced || this.run.platform === 'win32') return launch;
    const replacement = inline ? [traced] : [...(form === 'program' ? shebang.split(' ') : []), '-c', traced, word];
    const [file = '', ...args] = words.toSpliced(index, 1, ...replacement);
    return { ...launch, file, args };
  }

  /** The shell function that looks a version up at run time, when a command's words are known. */
  finder(): string {
    const branches = [...this.made.values()].flatMap(({ form, key, traced, shebang = '' }) => {
      if (!traced) return [];
      const isFile = `[ "$2" -ef ${singleQuoted(withSlashes(key))} ]`;
      const hasSlash = form === 'script' ? '' : ' && [ "${2#*/}" != "$2" ]';
      const matches = form.endsWith('-c') ? `[ "$2" = ${singleQuoted(key)} ]` : isFile + hasSlash;
      const mayRun = form === 'program' ? ' && [ -x "$2" ]' : '';
      return `if [ "$1" = ${form} ] && ${matches}${mayRun}; then __hw_traced=${singleQuoted(traced)} __hw_shebang='${shebang}'; return 0; fi`;
    });
    return ['__hw_find() {', ...branches, 'return 1', '}'].join('\n');
  }

  private read(form: Form, file: string): ShellCode | undefined {
    // A script that cannot be started must still fail.
    if (form === 'program' && this.run.platform !== 'win32' && !onPath(file, this.run.env)) return undefined;
    const { text, byteOrderMark } = readContent(file) ?? {};
    // A copy must have the same bytes.
    if (!text || byteOrderMark || /[\0\ufffd]/.test(text)) return undefined;
    if (form !== 'program' || isShellScript(text)) return readShell(text, file);
    this.found.push(readShell(/^#!.*/.exec(text)?.[0] ?? ''));
    return undefined;
  }

  /** `key` is a file, or inline code. */
  private version(form: Form, key: string): Version | undefined {
    const id = `${form} ${key}`;
    if (this.made.has(id) || this.made.size >= MOST_FILES) return this.made.get(id);
    const code = form.endsWith('-c') ? readShell(key) : this.read(form, key);
    if (!code) return undefined;
    const version: Version = { form, key, shebang: SH_SHEBANG.exec(code.text)?.[1] };
    this.made.set(id, version);
    this.found.push(code);
    const starters = this.follow(code);
    if (code.broken || form === 'bash' || (form === 'program' && !version.shebang)) return version;
    const isForBash = form === 'bash-c' || this.shIsBash;
    const traced = isForBash ? this.forBash(form, code, starters) : this.forDash(form, code, starters);
    if (traced && Buffer.byteLength(traced) < LONGEST_ARGUMENT) version.traced = traced;
    return version;
  }

  /** Makes versions of what this code may start, and returns the commands that surely do. A wrong guess is never used. */
  private follow(code: ShellCode | undefined): Set<Site> {
    const { cwd, env } = this.run;
    const starters = new Set<Site>();
    for (const name of code?.functions ?? []) this.functions.add(name);
    for (const site of code?.sites ?? []) {
      const words = site.words.map(word => expand(word, env) ?? word.value);
      const isSource = site.name === '.' || site.name === 'source';
      const { index, form } = isSource ? ({ index: 1, form: 'sourced' } as const) : codeIn(words);
      const word = words[index]?.replace(/^~(?=\/)/, env.HOME ?? '~');
      if (site.name === 'eval') this.hasUnreadCode = true;
      if (!word || (form === 'program' && !word.includes('/'))) continue;

      // What cannot be expanded yet is mostly the script's own folder, or the project's.
      const rest = word.replace(/^.*(\$\w+|[)}`])"?\//, '');
      const folders = rest === word ? [cwd] : [folderOf(code?.file ?? cwd), env.CLAUDE_PROJECT_DIR ?? cwd];
      const keys = form.endsWith('-c') ? [word] : folders.map(folder => pathFrom(folder, rest));
      const versions = keys.flatMap(key => this.version(form, key) ?? []);
      if (isSource) this.hasUnreadCode ||= versions.length === 0;
      else if (rest === word && versions[0]?.traced) starters.add(site);
    }
    return starters;
  }

  private load = (name: string) => `. ${singleQuoted(withSlashes(join(this.run.folder, name)))}; `;

  /** A syntax error must be the shell's own, word for word. */
  private parses = (text: string) => this.run.platform === 'win32' || accepts(this.sh, text);

  private forBash(form: Form, { text, file, sites }: ShellCode, starters: Set<Site>): string | undefined {
    if (form === 'sourced') return undefined;
    if (file) {
      const hasBash = this.run.platform === 'win32' || onPath(join(folderOf(this.sh), 'bash'), {});
      return hasBash ? this.load('hand-to-bash') : undefined;
    }
    if (form === 'sh-c' && !this.parses(text)) return undefined;
    // As sh, bash takes no function with a slash in its name, so no wrapper can stand in for a script.
    const isOnly = ({ node, name }: Site) =>
      name !== 'exec' && text.trim() === text.slice(node.pos, node.end) && sites.length === 1;
    const replacers = sites.filter(site => isOnly(site) && this.surelyStarts(site));
    const starts = [...new Set([...starters, ...replacers])].map(site => ({
      at: site.words[0]?.pos ?? 0,
      text: isOnly(site) ? '__hw_start_only ' : '__hw_start ',
    }));
    return this.load('load-bash') + inserted(text, starts);
  }

  /** Such a command may take the shell's place by `exec`, which words a failure differently and makes `$0` absolute. */
  private surelyStarts({ node, words: [first] }: Site): boolean {
    const { env } = this.run;
    if (node.type !== 'Command' || node.redirects.length > 0 || first?.pos !== node.pos || env.BASH_ENV) return false;
    const program = expand(first, env) ?? '';
    if (/^[\w.-]+$/.test(program)) return !BUILTINS.has(program) && !!onPath(program, env);
    const isProgram = /^\/\S+$/.test(program) && !!onPath(program, env);
    return isProgram && !!readContent(program)?.text?.startsWith('#!/usr/bin/env ');
  }

  private forDash(form: Form, code: ShellCode, starters: Set<Site>): string | undefined {
    if (NOTICES_PROBES.test(code.text)) return undefined;
    const isUnknown = (name: string) => /^[\w-]+$/.test(name) && !BUILTINS.has(name) && !onPath(name, this.run.env);
    // While a file is being sourced, dash's messages name the copy, which can be put right only in the hook's output.
    const mayFail = ({ name, inFunction, node }: Site) =>
      !inFunction && (node.type === 'TestCommand' || (isUnknown(name) && !this.functions.has(name)));
    if (form === 'sourced' && code.sites.some(mayFail)) return undefined;

    const mayBeFunction = (name: string) =>
      this.functions.has(name) || ((form === 'sourced' || this.hasUnreadCode) && isUnknown(name));
    const unit = this.units.push({ text: code.text, file: code.file }) - 1;
    const traced = withProbes(code, unit, mayBeFunction, site => starters.has(site));
    if (!this.parses(`${code.text}\n`) || !this.parses(traced)) return undefined;
    if (form !== 'sourced') return this.load('load-sh') + traced;
    const copy = join(this.run.folder, `sourced-${unit}`);
    writeFileSync(copy, traced);
    return copy;
  }
}

/** Inline code for bash, or one of its commands, as it was written. */
export const asWritten = (text: string): string => text.replace(/^\. '.*?load-bash'; |__hw_start(_only)? /g, '');
