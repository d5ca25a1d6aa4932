import { own } from './shape';

/** A program that runs the rest of its arguments as a command. */
export interface Wrapper {
  /**
   * When Claude Code takes it off a command, to try `if` on what is left. The first pass knows a wrapper under any
   * folder's name, the second by its bare name only. So `sudo nice git` shows `git`, and `nice sudo git` does not.
   */
  pass: 'first' | 'second' | 'both';
  /** The options that Claude Code knows. With any other, it does not look inside. Default: all. */
  known?: RegExp;
  /** Options whose value is the next word. */
  valued?: string;
  /** Options whose value is the command. */
  script?: string;
  /** A word that comes before the command, such as a duration. */
  operand?: RegExp;
  operandRequired?: boolean;
  optionRequired?: boolean;
  /** The checks of a hook's own command look inside it. */
  checkedInside?: boolean;
}

const NO_OPTIONS = /^--$/;

const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  timeout: {
    pass: 'both',
    valued: '-k -s --kill-after --signal',
    known: /^(-v|-[ks].*|--(foreground|preserve-status|verbose)|--(kill-after|signal)(=.+)?)$/,
    operand: /^\d+(\.\d+)?[smhd]?$/,
    operandRequired: true,
    checkedInside: true,
  },
  time: { pass: 'both', known: /^-p$/, checkedInside: true },
  nohup: { pass: 'both', known: NO_OPTIONS, checkedInside: true },
  command: { pass: 'both', known: /^-p+$/ },
  builtin: { pass: 'both', known: NO_OPTIONS },
  noglob: { pass: 'both', known: NO_OPTIONS },

  env: { pass: 'first', valued: '-u -C --unset --chdir', script: '-S --split-string', checkedInside: true },
  sudo: {
    pass: 'first',
    valued:
      '-u -g -p -C -D -h -r -t -T -U -R --user --group --prompt --close-from --chdir --host --role --type ' +
      '--command-timeout --other-user --chroot',
  },
  doas: { pass: 'first', valued: '-u -C -a' },
  pkexec: { pass: 'first', valued: '--user' },
  xargs: { pass: 'first', valued: '-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars' },
  exec: { pass: 'first', valued: '-a', checkedInside: true },
  nocorrect: { pass: 'first' },
  setsid: { pass: 'first' },
  watch: { pass: 'first', valued: '-n --interval' },
  ionice: { pass: 'first', valued: '-c -n --class --classdata' },
  flock: { pass: 'first', valued: '-w -E --timeout --wait --conflict-exit-code', script: '-c --command', operand: /./ },
  script: { pass: 'first', script: '-c --command', operand: /./ },
  taskset: { pass: 'first', operand: /^(0x[\da-f]+|[\d,-]+)$/i },
  chrt: { pass: 'first', operand: /^\d+$/ },
  strace: { pass: 'first', valued: '-o -e -p -s -u -E -P' },
  ltrace: { pass: 'first', valued: '-o -e -p -s -u' },
  unshare: { pass: 'first' },
  nsenter: { pass: 'first', valued: '-t --target' },

  nice: { pass: 'second', valued: '-n', known: /^-(n|\d+)$/, checkedInside: true },
  stdbuf: { pass: 'second', known: /^-[ioe].+$/, optionRequired: true, checkedInside: true },
};

export const wrapperNamed = (name: string): Wrapper | undefined => own(WRAPPERS, name);
