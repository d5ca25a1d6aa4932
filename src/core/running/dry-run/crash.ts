import { basename } from 'pathe';
import { pathOfFileUrl } from '../../paths';

/** Last lines of stderr that come from an interpreter or a tool that gave up, and not from the hook's author. */
const CRASHES = [
  /^(?:.*sh|[./].*): (?:-c: )?(?:line )?\d+: /,
  /^\S*python[\d.]*(?:\.exe)?: can't open file /,
  /^(?:\S*\/)?(?:jq|[ef]?grep|[gm]?awk|sed|ls|diff|sort|tar|test|\[): /,
  /^Use jq --help/,
  /^Try '\w+ --help'/,
  /^\S+: error: (?:the following arguments|unrecognized arguments|argument )/,
  /^Can't open perl script /,
  /^error: Failed to spawn: |^\s*Caused by: No such file or directory/,
  /^make: \*\*\* No (?:rule to make target|targets specified)/,
];

/** In `ls dist/app.js || exit 2`, the complaint of `ls` is the reason for a block that was meant. */
const CHECKS_WITH_LS = /\bls [^;&|\n]*\|\|\s*(exit 2|\{[^}]*exit 2)\b/;

/** Many programs exit 2 on a mistake in how they were called. This is the line that says so, if stderr ends in one. */
export function crashIn(stderr: string, command: string): string | undefined {
  const lines = stderr.trim().split('\n');
  const last = lines.at(-1)?.slice(0, 500) ?? '';
  if (/^ls: cannot access |^ls: .*No such file/.test(last) && CHECKS_WITH_LS.test(command)) return undefined;
  const panic = lines.some(line => /^goroutine \d+ \[running\]/.test(line)) ? lines[0] : undefined;
  return CRASHES.some(pattern => pattern.test(last)) ? last.trim() : panic;
}

export interface CrashSite {
  /** As the interpreter printed it, so it may be relative. */
  file: string;
  line: number;
}

/** An interpreter's account of why it gave up. */
export interface CrashTrace {
  message: string;
  /** The innermost line that is the author's own. */
  place?: CrashSite;
}

const LINES_READ = 200;
const LONGEST_LINE = 1000;
/** Files of the interpreter and of packages, and the names given to code that is in no file. */
const NOT_THE_AUTHORS =
  /^(<|\[|node:)|[\\/](node_modules|(site|dist)-packages|lib[\\/]python[\d.]*|Lib)[\\/]|(^|\/)(ba|da|z)?sh$/;

const PYTHON_FRAME = /^\s+File "(.+)", line (\d+)/;
const PYTHON_ERROR = /^[\w.]+(: |$)/;
const PYTHON_TESTS_RAN = /^Ran \d+ tests? in /;
const NODE_SIGN_OFF = /^(\}|(Node\.js|Bun) v.*)$/;
const NODE_HEADING = /^(.+):(\d+)$/;
const NODE_FRAME = /^\s+at (?:.*? \(|async )?(.+):(\d+):\d+\)?(?: \{)?$/;
const NODE_ERROR = /^\w*(Error|Exception)\b/;
const SHELL_LINE = /^(.+?): (?:-c: )?(?:line )?(\d+): (.+)/;
const SHELL_GIVES_UP = /syntax error|unexpected EOF|unbound variable|parameter not set|bad substitution|not found$/i;

/** Reads a crash of Python, Node or a shell from stderr. `command` is the hook's own. */
export function traceIn(stderr: string, command: string): CrashTrace | undefined {
  const lines = stderr
    .trimEnd()
    .split(/\r?\n/)
    .slice(-LINES_READ)
    .map(line => line.slice(0, LONGEST_LINE));
  const trace = pythonTrace(lines) ?? nodeTrace(lines) ?? shellTrace(lines);
  const wasRunning = lines.includes('Traceback (most recent call last):');
  return trace && !wasRunning && isSyntaxCheck(trace, command) ? undefined : trace;
}

/** A hook that checks the syntax of an edited file prints the same words, and has not crashed. */
function isSyntaxCheck({ message, place }: CrashTrace, command: string): boolean {
  if (!place || !/syntax|indentation|EOF/i.test(message)) return false;
  return !command.includes(basename(place.file)) && !/\.claude[\\/]/.test(place.file);
}

function placesIn(lines: string[], pattern: RegExp): CrashSite[] {
  return lines.flatMap(text => {
    const [, file, line] = pattern.exec(text) ?? [];
    return file && !NOT_THE_AUTHORS.test(file)
      ? { file: file.startsWith('file://') ? pathOfFileUrl(file) : file, line: Number(line) }
      : [];
  });
}

function pythonTrace(lines: string[]): CrashTrace | undefined {
  const lastFrame = lines.findLastIndex(line => PYTHON_FRAME.test(line));
  const ending = lastFrame < 0 ? [] : lines.slice(lastFrame);
  // A test runner goes on after a failed test's traceback.
  const message = ending.some(line => PYTHON_TESTS_RAN.test(line))
    ? undefined
    : ending.find(line => PYTHON_ERROR.test(line));
  return message ? { message, place: placesIn(lines, PYTHON_FRAME).at(-1) } : undefined;
}

function nodeTrace(lines: string[]): CrashTrace | undefined {
  const firstFrame = lines.findIndex(line => NODE_FRAME.test(line));
  const last = lines.at(-1) ?? '';
  // A test runner goes on after a failed test's stack.
  if (firstFrame < 0 || !(NODE_FRAME.test(last) || NODE_SIGN_OFF.test(last))) return undefined;
  const above = lines.slice(0, firstFrame);
  const message = above.findLast(line => NODE_ERROR.test(line)) ?? 'An error was not caught';
  // A syntax error has no frame in the script. Its place is the heading, two lines above the caret.
  const headings = above.filter((_, index) => /^\s*\^*$/.test(above[index + 2] ?? 'none'));
  return { message, place: placesIn(lines, NODE_FRAME)[0] ?? placesIn(headings, NODE_HEADING)[0] };
}

function shellTrace(lines: string[]): CrashTrace | undefined {
  // After a syntax error, bash quotes the line.
  const complaint = /: `.*'$/.test(lines.at(-1) ?? '') ? lines.slice(-2) : lines.slice(-1);
  const line = complaint.find(text => SHELL_GIVES_UP.test(text)) ?? '';
  const message = SHELL_LINE.exec(line)?.[3];
  return message ? { message, place: placesIn([line], SHELL_LINE)[0] } : undefined;
}
