import { textAt, type Place, type Unit } from './place';
import { partsOf, textOf, type Value } from './value';

/** Code that is given as a word, with `hole` for each part that is not known. Undefined when none of it is written out. */
export function inlineText(code: Value, hole: string, at: Place): Pick<Unit, 'text' | 'whole'> | undefined {
  const parts = partsOf(code);
  const places = parts.flatMap(part => (part.kind === 'literal' && part.at) || []);
  const [first] = places;
  if (!first) return undefined;
  const text = parts.map(part => textOf(part) ?? hole).join('');
  const isInOrder = places.every(({ file, end }, index) => file === first.file && end >= (places[index - 1]?.end ?? 0));
  const whole = isInOrder ? { ...first, end: places.at(-1)?.end ?? first.end } : at;
  return { text, whole: textAt(whole) === text ? whole : { ...whole, inexact: true } };
}
