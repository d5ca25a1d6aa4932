import { basename } from 'pathe';
import { parse } from 'unbash';

/** A program that runs the rest of its arguments as a command. */
interface Wrapper {
  /** Options whose value is the next word. */
  valued?: string;
  /** The options that Claude Code knows. With any other, it does not look inside. Default: all. */
  known?: RegExp;
  /** Options whose value is the command. */
  script?: string;
  /** A word that comes before the command, such as a duration. */
  operand?: RegExp;
  operandRequired?: boolean;
  optionRequired?: boolean;
}

const NO_OPTIONS = /^--$/;

const EITHER_PASS: Record<string, Wrapper> = {
  timeout: {
    valued: '-k -s --kill-after --signal',
    known: /^(-v|-[ks].*|--(foreground|preserve-status|verbose)|--(kill-after|signal)(=.+)?)$/,
    operand: /^\d+(\.\d+)?[smhd]?$/,
    operandRequired: true,
  },
  time: { known: /^-p$/ },
  nohup: { known: NO_OPTIONS },
  command: { known: /^-p+$/ },
  builtin: { known: NO_OPTIONS },
  noglob: { known: NO_OPTIONS },
};

/** Removed first, under any folder's name, from the words with their quotes gone. */
const FIRST_PASS = new Map<string, Wrapper>(
  Object.entries({
    ...EITHER_PASS,
    env: { valued: '-u -C --unset --chdir', script: '-S --split-string' },
    sudo: {
      valued:
        '-u -g -p -C -D -h -r -t -T -U -R --user --group --prompt --close-from --chdir --host --role --type ' +
        '--command-timeout --other-user --chroot',
    },
    doas: { valued: '-u -C -a' },
    pkexec: { valued: '--user' },
    xargs: { valued: '-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars' },
    exec: { valued: '-a' },
    nocorrect: {},
    setsid: {},
    watch: { valued: '-n --interval' },
    ionice: { valued: '-c -n --class --classdata' },
    flock: { valued: '-w -E --timeout --wait --conflict-exit-code', script: '-c --command', operand: /./ },
    script: { script: '-c --command', operand: /./ },
    taskset: { operand: /^(0x[\da-f]+|[\d,-]+)$/i },
    chrt: { operand: /^\d+$/ },
    strace: { valued: '-o -e -p -s -u -E -P' },
    ltrace: { valued: '-o -e -p -s -u' },
    unshare: {},
    nsenter: { valued: '-t --target' },
  }),
);

/** Removed last, and by their bare names only. So `sudo nice git` shows `git`, and `nice sudo git` does not. */
const SECOND_PASS = new Map<string, Wrapper>(
  Object.entries({
    ...EITHER_PASS,
    nice: { valued: '-n', known: /^-(n|\d+)$/ },
    stdbuf: { known: /^-[ioe].+$/, optionRequired: true },
  }),
);

export function isWrapper(name: string): boolean {
  return FIRST_PASS.has(name) || SECOND_PASS.has(name);
}

/** The command, then what is left of it as each wrapper such as `sudo` or `env` comes off. */
export function layersOf(words: readonly string[]): (readonly string[])[] {
  const layers = [];
  for (let layer: readonly string[] | undefined = words; layer?.length;) {
    layers.push(layer);
    layer = inside(layer, FIRST_PASS.get(basename(layer[0] ?? '')));
  }
  return layers;
}

/** The command without leading assignments and wrappers such as `nice`. */
export function withoutPlainWrappers(words: readonly string[]): readonly string[] {
  let rest = withoutAssignments(words);
  for (let inner; (inner = inside(rest, SECOND_PASS.get(rest[0] ?? '')))?.length;) rest = inner;
  return rest;
}

function withoutAssignments(words: readonly string[]): readonly string[] {
  const name = words.findIndex(word => !/^[A-Za-z_]\w*\+?=/.test(word));
  return name < 0 ? [] : words.slice(name);
}

function inside(words: readonly string[], wrapper: Wrapper | undefined): readonly string[] | undefined {
  if (!wrapper) return undefined;
  const valued = wrapper.valued?.split(' ') ?? [];
  const scriptOptions = wrapper.script?.split(' ') ?? [];
  let index = 1;
  for (let option; (option = words[index])?.startsWith('-'); index++) {
    if (option === '--') {
      index++;
      break;
    }
    if (wrapper.known?.test(option) === false) return undefined;
    const scriptOption = scriptOptions.find(name => option.startsWith(name));
    if (scriptOption) return wordsOf(option.slice(scriptOption.length).replace(/^=/, '') || words[index + 1]);
    if (valued.includes(option) || endsInValuedLetter(option, valued)) index++;
  }
  if (wrapper.optionRequired && index === 1) return undefined;
  if (wrapper.operand?.test(words[index] ?? '')) index++;
  else if (wrapper.operandRequired) return undefined;
  if (scriptOptions.includes(words[index] ?? '')) return wordsOf(words[index + 1]);
  const rest = withoutAssignments(words.slice(index));
  return words[0] === 'watch' && rest.length === 1 ? wordsOf(rest[0]) : rest;
}

/** `-Eu root` takes the next word, and `-uroot` does not. */
function endsInValuedLetter(option: string, valued: readonly string[]): boolean {
  const letters = Array.from(option.slice(1));
  const first = letters.findIndex(letter => valued.includes(`-${letter}`));
  return letters[0] !== '-' && first >= 0 && first === letters.length - 1;
}

function wordsOf(script = ''): string[] | undefined {
  const command = parse(script).commands[0]?.command;
  if (command?.type !== 'Command' || !command.name) return undefined;
  return [command.name, ...command.args].map(word => (word.type === 'Word' ? word.value : word.text));
}
