import type { Span } from '../../../configuration/tree';

/** A spread has no key. In a pattern, the value is the target. */
export interface ObjectEntry {
  key?: Expression;
  value: Expression;
}

export interface Parameter {
  target: Expression;
  /** It takes all further arguments. */
  rest?: boolean;
}

/** What Python and JavaScript have in common. A target with a default is a `binary` of `??`. */
export type ExpressionShape =
  | { kind: 'text'; text: string }
  | { kind: 'constant'; value: number | boolean | null }
  | { kind: 'regex'; source: string }
  | { kind: 'template'; parts: Expression[] }
  | { kind: 'name'; name: string }
  | { kind: 'member'; object: Expression; key: Expression; dotted: boolean }
  | { kind: 'slice'; object: Expression }
  | { kind: 'call'; callee: Expression; args: Expression[]; named: Record<string, Expression> }
  | { kind: 'object'; entries: ObjectEntry[] }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'function'; params: Parameter[]; body: Statement[]; decorators?: string[] }
  | { kind: 'class'; base?: Expression; members: ObjectEntry[] }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'not'; operand: Expression }
  | { kind: 'choice'; test: Expression; then: Expression; otherwise: Expression }
  | { kind: 'assign'; target: Expression; value: Expression; declares: boolean }
  | { kind: 'comprehension'; target: Expression; over: Expression; parts: Expression[] }
  | { kind: 'module'; name: string; member?: string }
  /** Its parts are evaluated, and its value is not known. */
  | { kind: 'other'; parts: Expression[] };

export type Expression = Span & ExpressionShape;
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export interface CatchClause extends Span {
  name?: Expression;
  /** As written. Empty for a bare `except`. */
  catches?: string;
  body: Statement[];
}

export type StatementShape =
  | { kind: 'expression'; expression: Expression }
  | { kind: 'if'; test: Expression; then: Statement[]; otherwise: Statement[] }
  | { kind: 'loop'; over: Expression; target?: Expression; body: Statement[] }
  /** `unguarded` is Python's `else`, and `last` is `finally`. */
  | { kind: 'try'; body: Statement[]; unguarded?: Statement[]; handlers: CatchClause[]; last: Statement[] }
  /** `breakable` is a `switch`. */
  | { kind: 'block'; body: Statement[]; breakable?: boolean }
  | { kind: 'return'; value?: Expression }
  | { kind: 'throw'; value?: Expression }
  | { kind: 'break' | 'continue' }
  | { kind: 'global'; names: string[] }
  | { kind: 'import-all'; module: Expression };

export type Statement = Span & StatementShape;
export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;
