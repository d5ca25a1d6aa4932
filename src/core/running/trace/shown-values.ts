// A variable's name may be all that gives a secret away. But `token` is also what a guard calls a word of the command.
import { MASK, masked } from '../../secrets';
import type { JsonObject } from '../../spec/shape';
import { textsIn } from './telling-tests';

const maskedByName = (name: string, text: string) => masked({ [name]: text })[name] ?? '';

export class ShownValues {
  /** As a plain run shows them. */
  private readonly inputs: string[];

  constructor(payload: JsonObject) {
    this.inputs = textsIn(masked(payload));
  }

  inSentence(name: string, text: string): string {
    return this.isPartOfInput(text) ? text : maskedByName(name, text);
  }

  /** Under a secret's name, a part of the input would later be masked in the whole report, the input included. */
  inLine(name: string, text: string): string {
    return this.isPartOfInput(text) && maskedByName(name, text) === MASK ? MASK : text;
  }

  private isPartOfInput(text: string): boolean {
    const unquoted = text.replace(/^(['"])(.*)\1$/s, '$2');
    return this.inputs.some(input => input.includes(unquoted));
  }
}
