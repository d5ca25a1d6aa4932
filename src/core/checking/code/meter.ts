import type { ParseWork } from '../../configuration/commands/parse-work';
import type { Unit } from './place';
import { textOf, type Value } from './value';

// Work is counted, never timed, so that every machine stops at the same place. The weights are such that a unit takes
// about a microsecond, or about 40 bytes. `npm run bench -- growth` shows whether they still are.
export const MOST_WORK_FOR_A_CHECK = 8_000_000;
const MOST_WORK_FOR_A_HOOK = 3_000_000;

export const TOO_COMPLEX = 'it is too long or too deeply nested to parse';

/** Ends a trace at a limit that no ordinary code reaches. Its message says why. */
export class OverLimit extends Error {
  constructor(
    why: string,
    readonly script?: string,
  ) {
    super(why);
  }
}

/** Counts the work that one hook's code makes, for the tracer and for the rules that go through its reading. */
export class Meter {
  /** By text, since a check parses each text once, however many hooks lead to it. */
  readonly parsing = new Map<string, number>();
  /** All other work. */
  tracing = 0;
  private total = 0;

  spend(work: number): void {
    this.tracing += work;
    this.add(work);
  }

  /** For a value that code uses. Whatever it does with one may go through all of it. */
  used(value: Value): Value {
    this.spend(1 + widthOf(value));
    return value;
  }

  parsed({ text, whole }: Unit, { work, tooComplex }: ParseWork): void {
    const isNew = !this.parsing.has(text);
    if (isNew) this.parsing.set(text, work);
    if (tooComplex) throw new OverLimit(TOO_COMPLEX, whole.file.path);
    if (isNew) this.add(work);
    // Rules search the text, once for each hook.
    this.spend(100 + text.length / 50);
  }

  private add(work: number): void {
    this.total += work;
    if (this.total > MOST_WORK_FOR_A_HOOK) throw new OverLimit('following it is too much work for one hook');
  }
}

function widthOf(value: Value): number {
  if (value.kind === 'literal') return (textOf(value)?.length ?? 0) / 20;
  if (value.kind === 'object') return value.entries.size / 4;
  if (value.kind === 'function') return (value.members?.entries.size ?? 0) / 2;
  const inside = value.kind === 'list' ? value.items : 'parts' in value ? value.parts : [];
  // A list may hold itself, so only texts are looked into.
  return inside.reduce((sum, part) => sum + 1 + (part.kind === 'list' ? part.items.length : widthOf(part)), 0);
}
