// What a command's place, arguments and status mean: a test, an error, a print or an address.
import { basename } from 'node:path';
import { BUILTINS } from '../../../core/configuration/commands/command-line';
import type { CodeLine, Test, TraceEvent, TraceRecord } from '../../../core/running/trace/records';
import { expand, type ShellCode, type Site } from './shell-sites';

/** One turn of one command. */
export interface Turn {
  pid: number;
  code: ShellCode;
  site: Site;
  /** The calls of functions and sourced files that led here. */
  callers: Site[];
  values: Record<string, string>;
  /** As its wrapper saw them, where it had one. */
  argv: string[];
  /** Its records take their place in the log when it starts, though its values come later. */
  records: TraceRecord[];
  /** How many lines other processes had run by then. */
  otherLines: number;
  cwd: string;
  ended?: boolean;
}

/** These answer no with 1. */
const ASKS =
  /^(\[|test|[efz]?grep|rg|ag|pgrep|cmp|diff|which|command|type|hash|read|getopts|let|expr|false|kill|shift)$/;
const PRINTS = /^(echo|printf|cat|jq|tee|sed|awk)$/;
const BROKEN_PIPE = 141;

const isExpression = ({ node }: Site) => node.type === 'TestCommand' || node.type === 'ArithmeticCommand';

function asks(site: Site, [program = '', ...args]: readonly string[]): boolean {
  const name = basename(program);
  if (name === 'jq') return args.some(arg => /^(-[a-z]*e[a-z]*|--exit-status)$/i.test(arg));
  if (name === 'git')
    return args.some(arg => /^(-q|--quiet|--exit-code|--error-unmatch|--get|grep|check-ignore)$/.test(arg));
  return isExpression(site) || ASKS.test(name);
}

export const isTest = (site: Site, argv: readonly string[]): boolean =>
  site.asked === 'condition' ||
  /^(\[|test)$/.test(site.name) ||
  site.node.type === 'TestCommand' ||
  (site.asked === 'list' && (!!site.piped || asks(site, argv)));

export const testOf = ({ pipeline, text }: Site, status: number): Test => ({
  text: (pipeline ?? text).replace(/\s*\\?\n\s*/g, ' '),
  holds: status === 0,
});

/** Why a command failed, unless it only answered no. `said` is the start of its stderr, where we have that. */
export function failureOf(site: Site, argv: readonly string[], status: number, said: string): string | undefined {
  const name = isExpression(site) ? site.text.slice(0, 2) : basename(argv[0] ?? '');
  if (!name || status === 0 || status === BROKEN_PIPE || /^(return|exit|eval|wait|break|continue)$/.test(name))
    return undefined;
  // dash answers no with 127 here.
  if (name === 'type' || (name === 'command' && /^-v$/i.test(argv[1] ?? ''))) return undefined;
  if (status === 127 && !said) return `${name}: command not found`;
  const mayBeAnswer = asks(site, argv)
    ? status === 1 || (name === 'jq' && status === 4)
    : site.asked === 'condition' && !site.piped && name !== 'jq' && status !== 126 && status !== 127;
  if (mayBeAnswer) return undefined;
  // The shell's own messages start with the file and the line.
  if (said) return said.replace(/^.*: (line )?\d+: (?=.*(not found|denied|bad interpreter|No such file))/, '');
  if (site.node.type === 'TestCommand' && site.text.includes('=~')) return 'The regular expression is not valid';
  return `${name} exited with ${status}`;
}

export const prints = ([program = '', first]: readonly string[]): boolean =>
  PRINTS.test(basename(program)) && first !== '-v';

/** Options of curl and wget whose value may look like an address, or like a host. */
const TAKES_VALUE =
  /^(-[a-zA-Z]*[dHoeAuFTXwbcKOP]|--(data.*|json|header|output.*|referer|user.*|form|post-.*|upload-file|cacert|config))$/;

function addressesIn([program = '', ...args]: readonly string[]): string[] {
  const name = basename(program, '.exe');
  if (name !== 'curl' && name !== 'wget') return [];
  const isValue = (before = '') => TAKES_VALUE.test(before) && !(name === 'curl' && /^-\w*O$/.test(before));
  const isAddress = /^(\w+:\/\/\S+|(localhost|[\w-]+(\.[\w-]+)*\.[a-z]{2,}|(\d+\.){3}\d+)(:\d+)?(\/\S*)?)$/;
  return args.filter((arg, index) => isAddress.test(arg) && !isValue(args[index - 1]));
}

type WithoutPlace<Event> = Event extends CodeLine ? Omit<Event, keyof CodeLine> : never;
export type EventAt = WithoutPlace<TraceEvent>;

export const placeOf = ({ file, text }: ShellCode, line: number): CodeLine =>
  file ? { file, line } : { inline: text, line };

/** Without a wrapper, a word that needs more than variables stays as written. */
export const argvOf = ({ argv, site, values }: Turn) =>
  argv.length > 0 ? argv : site.words.map(word => expand(word, values) ?? word.value);

export function exitCodeOf(turn: Turn): number | undefined {
  const code = argvOf(turn)[1] ?? turn.values['?'] ?? '';
  return /^\d+$/.test(code) ? Number(code) % 256 : undefined;
}

/** Writes what is known of a turn whatever its status. */
export function describe(turn: Turn, isCall: boolean): void {
  const { pid, code, site, callers, values, records } = turn;
  const add = (event: EventAt) => records.push({ pid, ...placeOf(code, site.line), ...event });
  const argv = argvOf(turn);
  const tested = isTest(site, argv) || site.node.type === 'Case' ? site.reads : [];
  const shown = Object.entries(values).filter(([name]) => site.sets.includes(name) || tested.includes(name));
  add({
    kind: 'line',
    values:
      shown.length > 0
        ? Object.fromEntries(shown.map(([name, value]) => [/^\d/.test(name) ? `$${name}` : name, value]))
        : undefined,
  });
  if (isCall) return;
  const program = /^(exec|command)$/.test(site.name) && !argv[1]?.startsWith('-') ? argv.slice(1) : argv;
  if (program[0] && !BUILTINS.has(program[0])) add({ kind: 'program', argv: program });
  for (const address of addressesIn(program)) add({ kind: 'address', address });
  const path = [site, ...callers];
  if (prints(program) && !isTest(site, argv) && !path.some(({ captured }) => captured)) add({ kind: 'print' });
  const exitCode = site.name === 'exit' ? exitCodeOf(turn) : undefined;
  if (exitCode !== undefined && !path.some(({ subshell }) => subshell)) add({ kind: 'exit', code: exitCode });
}
