import { noteFieldDefault, withChoice } from '../notes';
import { placeWithin, textAt, type Place, type Unit } from '../place';
import type { Condition } from '../reading';
import type { Trace } from '../trace';
import {
  derived,
  either,
  emptyObject,
  inert,
  inputIn,
  isOnInput,
  joined,
  literal,
  mapOptions,
  PAYLOAD,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';

const TOKEN = /#.*|"(?:\\\([^)]*\)|\\.|[^"\\])*"|[.$@]?[a-z_]\w*|\/\/|[=!<>]=|[\d.]+|\S/gi;
const OPERATOR = /^(==|!=|<=?|>=?|and|or|[-*/%])$/;
const TESTS = { test: 'regex', startswith: 'prefix', endswith: 'suffix', contains: 'contains' } as const;

const INERT = /^(@sh|@uri|length|type|has|test|startswith|endswith|contains|not)$/;

/** What `empty` gives. */
export const NOTHING = literal('');

class NotUnderstood extends Error {}

interface Token {
  text: string;
  start: number;
}

/** Applies the common part of jq's language to a value, as it parses. */
class Filter {
  private readonly tokens: Token[];
  private next = 0;
  /** The tests of the filter's own that enclose the next token. */
  private conditions: readonly Condition[] = [];

  constructor(
    private readonly trace: Trace,
    private readonly source: Pick<Unit, 'text' | 'whole'>,
    private variables: ReadonlyMap<string, Value>,
  ) {
    const all = Array.from(source.text.matchAll(TOKEN), ({ 0: text, index }) => ({ text, start: index }));
    this.tokens = all.filter(({ text }) => !text.startsWith('#'));
  }

  whole(input: Value): Value {
    const result = this.pipe(input);
    if (this.peek()) throw new NotUnderstood();
    return result.kind === 'object' && this.conditions.length > 0 ? either([result, NOTHING]) : result;
  }

  private peek = () => this.tokens[this.next]?.text ?? '';

  private take(expected?: string): Token {
    const token = this.tokens[this.next++];
    if (!token || (expected && token.text !== expected)) throw new NotUnderstood();
    return token;
  }

  private skip(text: string): boolean {
    return this.peek() === text && !!this.take();
  }

  /** A token's place, less its dot or its quotes. */
  private place({ text, start }: Token): Place {
    const [before, after] = [/^[."]./.test(text) ? 1 : 0, text.endsWith('"') ? 1 : 0];
    return placeWithin(this.source, { start: start + before, end: start + text.length - after });
  }

  private pipe(input: Value): Value {
    let value = this.operation(input);
    if (this.skip('as')) return this.withVariable(value, input);
    while (this.skip(',')) value = derived(value, this.operation(input));
    return this.skip('|') ? this.pipe(value) : value;
  }

  /** The rest of `value as $name | …`. */
  private withVariable(value: Value, input: Value): Value {
    this.variables = new Map(this.variables).set(this.take().text.slice(1), value);
    this.take('|');
    return this.pipe(input);
  }

  private operation(input: Value): Value {
    let value = this.term(input);
    for (let operator; /^(\/\/|\+)$/.test((operator = this.peek())) || OPERATOR.test(operator);) {
      this.take();
      const right = this.term(input);
      if (operator === '==' || operator === '!=') this.trace.compare(value, 'equals', right);
      if (operator === '//') this.trace.alternatives([value, right]);
      if (operator === '//') noteFieldDefault(value);
      if (operator === '//') value = textOf(right) === '' || right.kind === 'object' ? value : either([value, right]);
      else value = operator === '+' && right.kind !== 'object' ? joined([value, right]) : derived(value, right);
    }
    return value;
  }

  private term(input: Value): Value {
    let value = /^\.[a-z_]/i.test(this.peek()) ? input : this.primary(input);
    for (;;) {
      if (this.skip('?')) continue;
      if (/^\.[a-z_]/i.test(this.peek()))
        value = this.field(value, this.peek().slice(1), this.place(this.take()), true);
      else if (this.skip('[')) value = this.index(value, input);
      else return value;
    }
  }

  private field(value: Value, name: string, at: Place, dotted: boolean): Value {
    return mapOptions(value, option =>
      option.kind === 'field' ? this.trace.readField(option, name, at, dotted) : derived(option),
    );
  }

  private index(value: Value, input: Value): Value {
    const key = this.peek() === ']' ? UNKNOWN : this.pipe(input);
    this.take(']');
    return key.kind === 'literal' && key.at ? this.field(value, key.text, key.at, false) : derived(value);
  }

  private primary(input: Value): Value {
    const token = this.take();
    const { text } = token;
    if (text === '.') return input;
    if (text.startsWith('"')) return withChoice(this.string(token, input), this.trace.flow, this.conditions);
    if (text.startsWith('$')) return this.variables.get(text.slice(1)) ?? UNKNOWN;
    if (text.startsWith('@') && this.peek().startsWith('"'))
      return (INERT.test(text) ? inert : derived)(this.string(this.take(), input));
    if (text === '{') return this.object(token, input);
    if (text === 'if') return this.choice(input);
    if (text === 'select') return this.selection(input);
    if (text === '(' || text === '[') {
      const inner = this.peek() === ']' ? UNKNOWN : this.pipe(input);
      this.take(text === '(' ? ')' : ']');
      return text === '(' ? inner : derived(inner);
    }
    if (!/^[\w@]/.test(text)) throw new NotUnderstood();
    return this.builtIn(text, input);
  }

  private string(token: Token, input: Value): Value {
    const inner = token.text.slice(1, -1);
    if (!inner.includes('\\(')) return literal(inner.replaceAll('\\\\', '\\'), this.place(token));
    const fillings = Array.from(token.text.matchAll(/\\\(([^)]*)\)/g), ({ 1: text = '', index }) => {
      const start = token.start + index + '\\('.length;
      const whole = placeWithin(this.source, { start, end: start + text.length });
      return applyFilter(this.trace, { text, whole }, input, this.variables);
    });
    return joined([literal(inner.slice(0, inner.indexOf('\\('))), derived(...fillings)]);
  }

  private object(opening: Token, input: Value): Value {
    const object = emptyObject(this.place(opening));
    object.conditions = this.conditions;
    while (!this.skip('}')) {
      if (!/^["\w$]/.test(this.peek())) throw new NotUnderstood();
      const key = this.take();
      const value = this.skip(':') ? this.operation(input) : UNKNOWN;
      object.entries.set(key.text.replace(/["$]/g, ''), { value, at: this.place(key) });
      this.skip(',');
    }
    return object;
  }

  /** The rest of `if … then … else … end`, after an `if` or an `elif`. */
  private choice(input: Value): Value {
    const outer = this.conditions;
    const [test, condition] = this.test(input);
    this.take('then');
    this.conditions = [...outer, condition];
    const taken = this.pipe(input);
    this.conditions = [...outer, { ...condition, holds: !condition.holds }];
    const result = either([taken, this.otherwise(input)]);
    this.conditions = outer;
    this.trace.alternatives([test, result]);
    return result;
  }

  private test(input: Value): [Value, Condition] {
    const offset = () => this.tokens[this.next]?.start ?? 0;
    const start = offset();
    const value = this.pipe(input);
    const at = placeWithin(this.source, { start, end: offset() });
    return [value, { kind: 'test', at, holds: !/!=|\| *not\b/.test(textAt(at)), onInput: isOnInput(value) }];
  }

  /** What follows `select(…)` is made only when its test holds. */
  private selection(input: Value): Value {
    this.take('(');
    const [, condition] = this.test(input);
    this.take(')');
    this.conditions = [...this.conditions, condition];
    return input;
  }

  private otherwise(input: Value): Value {
    if (this.skip('elif')) return this.choice(input);
    const result = this.skip('else') ? this.pipe(input) : input;
    this.take('end');
    return result;
  }

  private builtIn(name: string, input: Value): Value {
    const args: Value[] = [];
    if (this.skip('(')) {
      // A function may apply its argument to a part of the input.
      do args.push(this.pipe(derived(input)));
      while (this.skip(';'));
      this.take(')');
    }
    if (name in TESTS && args[0]) this.trace.compare(input, TESTS[name as keyof typeof TESTS], args[0]);
    if (name === 'empty') return NOTHING;
    if (name === 'tojson' || name === '@json') return { kind: 'json', of: input };
    if (INERT.test(name) || (name === 'map' && args[0] && !inputIn(args[0]))) return inert(input);
    return name === 'tostring' ? input : derived(input);
  }
}

/** What a jq filter makes of its input. The fields that it reads on the way are reported. */
export function applyFilter(
  trace: Trace,
  source: Pick<Unit, 'text' | 'whole'>,
  input: Value,
  variables: ReadonlyMap<string, Value>,
): Value {
  const readsBefore = trace.reading.reads.length;
  try {
    return new Filter(trace, source, variables).whole(input);
  } catch (error) {
    if (!(error instanceof NotUnderstood)) throw error;
    // The rest of the filter may fall back on anything.
    for (const read of trace.reading.reads.slice(readsBefore)) read.alternatives = [PAYLOAD.read];
    return (source.text.includes('@sh') ? inert : derived)(input, ...variables.values());
  }
}
