// The commands that the shells of a run took, in their order, and the records that follow from how each ended.
import { basename } from 'node:path';
import { memoize } from '../../../core/memo';
import { pathFrom } from '../../../core/paths';
import type { TraceRecord, UntracedReason } from '../../../core/running/trace/records';
import { readContent } from '../../files/read-content';
import {
  argvOf,
  describe,
  exitCodeOf,
  failureOf,
  isTest,
  placeOf,
  prints,
  testOf,
  type EventAt,
  type Turn,
} from './shell-results';
import { readShell, type ShellCode, type Site } from './shell-sites';
import { codeIn, isShellScript } from './shell-versions';

interface Process {
  stack: Site[];
  last?: Turn;
  /** Where it ended, if nothing more runs. */
  ending?: TraceRecord[];
  lines: number;
}

export class ShellTurns {
  private readonly groups: TraceRecord[][] = [];
  private readonly turns: Turn[] = [];
  private readonly codes = new Set<ShellCode>();
  /** Code that may have run further than was seen. */
  readonly unfinished = new Set<ShellCode>();
  readonly functions = new Set<string>();
  private lines = 0;
  readonly process = memoize<number, Process>(() => ({ stack: [], lines: 0 }));
  readonly file = memoize((file: string) => {
    const text = readContent(file)?.text;
    return text ? readShell(text, file) : undefined;
  });

  /** A record that belongs to no turn, such as another tracer's. */
  pass(record: TraceRecord, isOwn = false): void {
    if (record.kind === 'line' && !isOwn) this.lines++;
    this.groups.push([record]);
  }

  records(): TraceRecord[] {
    for (const turn of this.turns) describe(turn, this.isCall(turn.site));
    const code = [...this.codes]
      .filter(one => !this.unfinished.has(one))
      .flatMap(({ file, sites }): TraceRecord[] =>
        file ? [{ kind: 'code', pid: 0, file, lines: [...new Set(sites.map(({ line }) => line))] }] : [],
      );
    return [...this.groups.flat(), ...code];
  }

  /** A script that only defines functions has no step to tell that it was traced. */
  loaded(file: string): void {
    const code = this.file(file);
    if (code && !code.broken && code.sites.every(({ inFunction }) => inFunction)) this.codes.add(code);
  }

  untraced(pid: number, what: string, why: UntracedReason): void {
    this.groups.push([{ kind: 'untraced', pid, what, why }]);
  }

  isCall({ name }: Site): boolean {
    return /^(\.|source|eval)$/.test(name) || this.functions.has(name);
  }

  open(pid: number, code: ShellCode, site: Site, depth: number, status: number, cwd: string): Turn {
    const process = this.process(pid);
    this.codes.add(code);
    if (!site.inFunction) process.ending?.splice(0);
    if (process.last) this.settleCase(process.last, site);
    process.stack[depth] = site;
    const callers = process.stack.slice(0, depth).filter(Boolean);
    const otherLines = this.lines++ - process.lines++;
    const turn: Turn = {
      pid,
      code,
      site,
      callers,
      values: { '?': String(status) },
      argv: [],
      records: [],
      otherLines,
      cwd,
    };
    process.last = turn;
    this.turns.push(turn);
    this.groups.push(turn.records);
    return turn;
  }

  private emit({ pid, code, site }: Turn, event: EventAt): TraceRecord[] {
    const group = [{ pid, ...placeOf(code, site.line), ...event }];
    this.groups.push(group);
    return group;
  }

  /** Which branch a `case` took shows in the command that runs next. */
  private settleCase(turn: Turn, next?: Site): void {
    const { node, text } = turn.site;
    if (
      node.type !== 'Case' ||
      next === turn.site ||
      (next && next.node.pos > node.pos && next.node.pos < node.word.end)
    )
      return;
    const taken = next && node.items.find(({ pos, end }) => pos <= next.node.pos && next.node.end <= end);
    if (!taken && node.items.some(({ body }) => body.commands.length === 0)) return;
    const patterns = (taken ? [taken] : node.items).flatMap(({ pattern }) => pattern.map(word => word.text));
    this.emit(turn, { kind: 'line', test: { text: `${text} in ${patterns.join('|')}`, holds: !!taken } });
  }

  /** It started code that was traced too, and that says better what happened. */
  private handedOver({ pid, otherLines }: Turn): boolean {
    return this.lines - this.process(pid).lines > otherLines;
  }

  close(turn: Turn, status: number, said = ''): void {
    const { site, callers } = turn;
    if (turn.ended || this.isCall(site) || /Case|For/.test(site.node.type)) return;
    turn.ended = true;
    const argv = argvOf(turn);
    if (isTest(site, argv) && !site.piped) this.emit(turn, { kind: 'line', test: testOf(site, status) });
    if (!prints(argv) && this.handedOver(turn)) return;
    const message = failureOf(site, argv, status, said);
    const hidden = !!said || !!site.piped || [site, ...callers].some(({ silenced, asked }) => !!silenced || !!asked);
    if (message)
      this.emit(turn, { kind: 'error', message, hidden: hidden && (site.node.type !== 'TestCommand' || !!site.asked) });
    if (status !== 126 && status !== 127 && !site.statement?.background) this.nameUntracedShell(turn, argv);
  }

  private nameUntracedShell({ pid, cwd }: Turn, argv: string[]): void {
    const { index, form } = codeIn(argv);
    const word = argv[index];
    if (!word) return;
    if (form.endsWith('-c')) return this.untraced(pid, `The code given to ${form.replace('-', ' -')}`, 'isolated');
    const code = form !== 'program' || word.includes('/') ? this.file(pathFrom(cwd, word)) : undefined;
    if (code && !this.codes.has(code) && (form !== 'program' || isShellScript(code.text)))
      this.untraced(pid, basename(word), 'isolated');
  }

  /** A trap runs, so the shell is probably ending with this command. */
  end(turn: Turn, status: number, exitCode: number): void {
    const process = this.process(turn.pid);
    this.settleCase(turn);
    this.close(turn, status);
    const isExit = turn.site.name === 'exit';
    if (isExit ? exitCodeOf(turn) !== undefined : exitCode === 0 || this.handedOver(turn)) return;
    process.ending = this.emit(turn, { kind: 'exit', code: exitCode });
  }
}
