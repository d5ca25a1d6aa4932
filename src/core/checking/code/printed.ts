import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { isTopLevelOutput } from '../../spec/outputs';
import type { Meter } from './meter';
import { placeWithin, type Place } from './place';
import type { Choice, Key, ObjectLiteral, Printed } from './reading';
import { ERRORS, optionsOf, partsOf, textOf, type ObjectValue, type Value } from './value';

const DEEPEST = 4;
const KEY_WORK = 10;
/** Stands for a part of a string that is not known. */
const HOLE = '\uE000';
/** These go on with JSON that an earlier print has opened. */
const INSIDE_JSON = /^\s*["{}[\],]/;

/** As in "[guard] started". A part that is not known, such as the time, is a space here. */
const LOG_TAG = /^\s*\[([\w :-]*\w[\w :-]*\]| +\] *[^\s,\]}])/;

const KEY_WITHOUT_DOUBLE_QUOTES = /^\s*\{\s*'?(\w+)'?\s*:/;

function choicesIn(value: Value): Choice[] | undefined {
  const choices = optionsOf(value).map(option => (option.kind === 'literal' ? option.choice : undefined));
  return choices.every(choice => choice !== undefined) ? choices : undefined;
}

function objectOf(
  { entries, open, at, conditions }: ObjectValue,
  fallback: Place,
  meter: Meter,
  depth = 0,
): ObjectLiteral {
  meter.spend(KEY_WORK * entries.size);
  const keys = [...entries].map(([name, { value, at: keyAt }]): Key => ({
    name,
    ...(keyAt ?? { ...fallback, inexact: true }),
    text: value.kind === 'constant' ? undefined : textOf(value),
    textAt: value.kind === 'literal' ? value.at : undefined,
    choices: choicesIn(value),
    object: value.kind === 'object' && depth < DEEPEST ? objectOf(value, fallback, meter, depth + 1) : undefined,
  }));
  return { ...(at ?? { ...fallback, inexact: true }), keys, open, conditions };
}

/** Text with its unknown parts filled in, so that it parses as JSON if the real text does. */
class Filled {
  text = '';
  unescaped?: readonly string[];
  unescapedErrors = false;
  private readonly pieces: { offset: number; text: string; at?: Place; part: Value }[] = [];

  constructor(
    value: Value,
    private readonly fallback: Place,
  ) {
    for (const part of partsOf(value)) this.add(part);
  }

  place(start: number, end: number): Place {
    const piece = this.pieces.findLast(({ offset }) => offset <= start);
    if (!piece?.at) return { ...this.fallback, inexact: true };
    return placeWithin({ text: piece.text, whole: piece.at }, { start: start - piece.offset, end: end - piece.offset });
  }

  /** The value that makes up all of a string. */
  partIn({ offset, length }: Node): Value | undefined {
    return this.pieces.find(piece => piece.offset === offset + 1 && piece.text.length === length - 2)?.part;
  }

  private add(part: Value): void {
    const fixed = textOf(part);
    const inString = fixed === undefined && this.text.replace(/\\./g, '').split('"').length % 2 === 0;
    if (inString) this.unescaped ??= fieldIn(part);
    if (inString && part === ERRORS) this.unescapedErrors = true;
    const text = fixed ?? (inString ? HOLE : 'null');
    this.pieces.push({ offset: this.text.length, text, at: part.kind === 'literal' ? part.at : undefined, part });
    this.text += text;
  }
}

function fieldIn(value: Value): readonly string[] | undefined {
  if (value.kind === 'field') return value.read.path;
  return value.kind === 'joined' || value.kind === 'either' ? value.parts.map(fieldIn).find(Boolean) : undefined;
}

function writtenObject(node: Node, filled: Filled): ObjectLiteral {
  const inside = ({ offset, length }: Node) => filled.place(offset + 1, offset + length - 1);
  const keys = (node.children ?? []).flatMap(({ children: [name, value] = [] }): Key | [] => {
    if (!name || !value) return [];
    const isFixed = typeof value.value === 'string' && !value.value.includes(HOLE);
    const part = filled.partIn(value);
    return {
      ...inside(name),
      name: String(name.value),
      text: isFixed ? String(value.value) : undefined,
      textAt: isFixed ? inside(value) : undefined,
      choices: part && choicesIn(part),
      object: value.type === 'object' ? writtenObject(value, filled) : undefined,
    };
  });
  return { ...filled.place(node.offset, node.offset + 1), keys, open: keys.some(({ name }) => name.includes(HOLE)) };
}

function wordsOf(value: Value): string {
  if (value.kind === 'joined') return value.parts.map(part => wordsOf(part) || ' ').join('');
  if (value.kind === 'either') return value.parts.map(part => wordsOf(part)).join('\n');
  return textOf(value) ?? '';
}

function described(value: Value, at: Place, meter: Meter): Printed {
  const words = wordsOf(value);
  meter.spend(words.length / 10);
  const [first, ...rest] = partsOf(value).filter(part => textOf(part)?.trim() !== '');
  if (!first) return { form: 'blank', words, objects: [] };
  if (rest.length === 0 && first.kind === 'either') return printed(first, at, meter);
  if (rest.length === 0 && first.kind === 'json') {
    const objects = optionsOf(first.of).flatMap(option =>
      option.kind === 'object' ? objectOf(option, at, meter) : [],
    );
    return { form: 'json', words, objects };
  }
  // An object with no place is one of a class, which may know how to print itself.
  if (rest.length === 0 && first.kind === 'object' && first.at && [...first.entries.keys()].some(isTopLevelOutput))
    return { form: 'unknown', words, objects: [], notJson: 'object' };
  const opening = textOf(first);
  if (opening && isTopLevelOutput(KEY_WITHOUT_DOUBLE_QUOTES.exec(words)?.[1] ?? ''))
    return { form: 'unknown', words, objects: [], notJson: 'text' };
  if (opening?.trimStart().startsWith('{')) {
    meter.spend(words.length);
    const [filled, errors]: [Filled, ParseError[]] = [new Filled(value, at), []];
    const tree = parseTree(filled.text, errors);
    const objects = tree?.type === 'object' && errors.length === 0 ? [writtenObject(tree, filled)] : [];
    return {
      form: objects.length > 0 ? 'json' : 'unknown',
      words,
      objects,
      unescaped: filled.unescaped,
      unescapedErrors: filled.unescapedErrors,
    };
  }
  const isTagged = LOG_TAG.test(words);
  const isText = opening !== undefined && (isTagged || !INSIDE_JSON.test(opening));
  return { form: isText ? 'text' : 'unknown', words, objects: [] };
}

/** What Claude Code would take a printed value for. */
export function printed(value: Value, at: Place, meter: Meter): Printed {
  const all = optionsOf(value).map(option => described(option, at, meter));
  const forms = new Set(all.map(({ form }) => form));
  return {
    form: forms.size === 1 ? (all[0]?.form ?? 'unknown') : 'unknown',
    words: all.map(({ words }) => words).join('\n'),
    objects: all.flatMap(({ objects }) => objects),
    unescaped: all.find(({ unescaped }) => unescaped)?.unescaped,
    unescapedErrors: all.some(({ unescapedErrors }) => unescapedErrors),
    notJson: all.find(({ notJson }) => notJson)?.notJson,
  };
}
