// Reads what tracers/bash.sh and tracers/sh.sh wrote, and finds the command in the code that each entry is about.
import { basename } from 'node:path';
import { memoize } from '../../../core/memo';
import { pathFrom } from '../../../core/paths';
import type { UntracedReason } from '../../../core/running/trace/records';
import { placeOf, type Turn } from './shell-results';
import { readShell, siteOf, sitesLike, type ShellCode } from './shell-sites';
import { ShellTurns } from './shell-turns';
import { asWritten } from './shell-versions';

export interface Entry {
  kind: string;
  pid: number;
  id: string;
  text: string;
}

interface Process {
  inline?: ShellCode;
  lineOffset?: number;
  files: Map<string, ShellCode | undefined>;
  turns: Map<string, Turn>;
  /** `$?` and the last status, which bash gives just before the next step. */
  next?: { turn: Turn; shown: number; status: number };
  stopped?: { code?: ShellCode; line: number };
}

export class ShellLog {
  readonly turns = new ShellTurns();
  private readonly process = memoize<number, Process>(() => ({ files: new Map(), turns: new Map() }));

  constructor(
    private readonly units: ShellCode[],
    private readonly cwd: string,
  ) {
    for (const name of units.flatMap(({ functions }) => functions)) this.turns.functions.add(name);
  }

  add({ kind, pid, id, text }: Entry): void {
    const process = this.process(pid);
    const turn = process.turns.get(id);
    const { last } = this.turns.process(pid);
    const [first = 0, second = 0] = text.split(' ', 2).map(Number);
    if (kind === 'inline') [process.inline, process.lineOffset] = [readShell(asWritten(text)), Number(id)];
    else if (kind === 'step') this.step(pid, id, text);
    else if (kind === 'probe') this.probe(pid, id, first, second);
    else if (kind === 'end' && last) this.turns.end(last, first, first);
    else if (kind === 'conflict' || kind === 'limit') this.stop(pid, text, kind, Number(id));
    else if (kind === 'last') this.lastCommand(pid, text, Number(id));
    else if (kind === 'loaded') this.turns.loaded(pathFrom(pathFrom(this.cwd, id), text));
    else if (!turn) return;
    else if (kind === 'value') turn.values[text.slice(0, text.indexOf('='))] = text.slice(text.indexOf('=') + 1);
    else if (kind === 'argument') turn.argv.push(text);
    else if (kind === 'result') this.turns.close(turn, first, text.slice(text.indexOf(' ') + 1));
    else if (kind === 'done') this.turns.close(turn, first);
    else if (kind === 'next') process.next = { turn, shown: first, status: second };
  }

  /** What was not seen after this may have run, so no line of this process counts as left out. */
  private stop(pid: number, source: string, why: UntracedReason, line: number): void {
    const process = this.process(pid);
    for (const code of process.files.values()) if (code) this.turns.unfinished.add(code);
    process.stopped = { code: process.files.get(source), line };
    this.turns.untraced(pid, `The rest of ${basename(source) || 'the command'}`, why);
  }

  /** Only its text is known. */
  private lastCommand(pid: number, command: string, exitCode: number): void {
    const { code, line = 0 } = this.process(pid).stopped ?? {};
    const [site, other] = code ? sitesLike(code, command).filter(({ lastLine }) => lastLine >= line) : [];
    if (code && site && !other)
      this.turns.end(this.turns.open(pid, code, site, 0, exitCode, this.cwd), exitCode, exitCode);
  }

  private probe(pid: number, id: string, depth: number, status: number): void {
    const [unit = 0, index = 0] = id.split('.').map(Number);
    const code = this.units[unit];
    const site = code?.sites[index];
    if (!site) return;
    const turn = this.turns.open(pid, code, site, depth, status, this.cwd);
    this.process(pid).turns.set(id, turn);
    if (site.node.type === 'TestCommand') this.turns.close(turn, 127, '[[: not found');
  }

  private step(pid: number, id: string, text: string): void {
    // Without its fstab, Git Bash writes /cygdrive/c for /c.
    const [head = '', cwd = '', source = '', command = ''] = text
      .split('\x1f')
      .map(field => field.replace(/^\/cygdrive(?=\/)/, ''));
    const [depth = 0, status = 0, reported = 0] = head.split(' ').map(Number);
    const process = this.process(pid);
    const { files, inline, next } = process;
    // A relative name holds for the folder in which it was first seen.
    if (!files.has(source)) {
      // Git Bash has names of its own for some folders, such as /tmp.
      const found = [pathFrom(this.cwd, cwd), this.cwd].map(
        folder => source && this.turns.file(pathFrom(folder, source)),
      );
      files.set(source, found.find(one => typeof one === 'object') ?? inline);
      for (const name of files.get(source)?.functions ?? []) this.turns.functions.add(name);
      if (!files.get(source)) this.turns.untraced(pid, source || 'Code that bash read from its input', 'unreadable');
    }
    const code = files.get(source);
    const line = reported + (code === inline ? (process.lineOffset ?? 0) : 0);
    let site = code && siteOf(code, asWritten(command), line);
    // Within a trap, bash shows the last command again.
    if (site === next?.turn.site && site?.node.type !== 'ArithmeticFor') site = undefined;
    process.next = undefined;

    const previous = next?.turn.site;
    const isNested =
      site && previous && site !== previous && site.node.pos >= previous.node.pos && site.node.end <= previous.node.end;
    if (next && previous && !isNested && !previous.piped) {
      const flipped = previous.negated && previous.node.type !== 'Command' && next.status < 2;
      if (site) this.turns.close(next.turn, flipped ? 1 - next.status : next.status);
      else if (!this.turns.isCall(previous))
        this.turns.end(next.turn, flipped ? 1 - next.status : next.status, next.shown);
    }
    if (code && site)
      return void process.turns.set(id, this.turns.open(pid, code, site, depth, status, pathFrom(this.cwd, cwd)));
    process.turns.delete(id);
    // A function that a trap calls has the right lines, but not the right commands.
    if (
      code?.sites.some(one => one.line === line && one.inFunction) &&
      !command.includes('__hw_end') &&
      (line > 1 || code.file)
    )
      this.turns.pass({ kind: 'line', pid, ...placeOf(code, line) }, true);
  }
}
