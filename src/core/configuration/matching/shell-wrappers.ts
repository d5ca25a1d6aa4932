import { basename } from 'pathe';
import { parse } from 'unbash';
import { wrapperNamed, type Wrapper } from '../../spec/wrappers';

/** The command, then what is left of it as each wrapper such as `sudo` or `env` comes off. */
export function layersOf(words: readonly string[]): (readonly string[])[] {
  const layers = [];
  for (let layer: readonly string[] | undefined = words; layer?.length;) {
    layers.push(layer);
    layer = inside(layer, removedIn('first', basename(layer[0] ?? '')));
  }
  return layers;
}

/** The command without leading assignments and wrappers such as `nice`. */
export function withoutPlainWrappers(words: readonly string[]): readonly string[] {
  let rest = withoutAssignments(words);
  for (let inner; (inner = inside(rest, removedIn('second', rest[0] ?? '')))?.length;) rest = inner;
  return rest;
}

function removedIn(pass: 'first' | 'second', name: string): Wrapper | undefined {
  const wrapper = wrapperNamed(name);
  return wrapper?.pass === pass || wrapper?.pass === 'both' ? wrapper : undefined;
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
