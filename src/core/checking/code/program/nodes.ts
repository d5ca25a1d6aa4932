import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../configuration/tree';
import type { Expression, ExpressionShape, Statement, StatementShape } from './syntax';

const WITHOUT_MEANING = /Comment$|^Type(Def|Annotation|ArgList|ParamList|Predicate)$|^(Optional|Privacy|Decorator)$/;

/** A node's children, but for comments and types. */
export function childrenOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (!WITHOUT_MEANING.test(child.name)) children.push(child);
  return children;
}

/** The runs of nodes between separators. */
export function splitAt(nodes: readonly SyntaxNode[], isSeparator: (node: SyntaxNode) => boolean): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

/** The items between a node's brackets, each as its run of nodes. */
export const itemsIn = (node: SyntaxNode | undefined): SyntaxNode[][] =>
  splitAt(
    childrenOf(node).filter(({ name }) => !/^[()[\]{}]$/.test(name)),
    ({ name }) => name === ',',
  ).filter(run => run.length > 0);

export const after = (nodes: readonly SyntaxNode[], name: string): SyntaxNode | undefined =>
  nodes.find((_, index) => nodes[index - 1]?.name === name);

type Located = Span | { from: number; to: number };

const spanOf = (at: Located): Span =>
  'from' in at ? { start: at.from, end: at.to } : { start: at.start, end: at.end };

export const expression = (at: Located, shape: ExpressionShape): Expression => ({ ...shape, ...spanOf(at) });
export const statement = (at: Located, shape: StatementShape): Statement => ({ ...shape, ...spanOf(at) });

export const evaluating = (value: Expression): Statement => statement(value, { kind: 'expression', expression: value });

export const declaring = (target: Expression, value: Expression): Statement =>
  evaluating(expression(target, { kind: 'assign', target, value, declares: true }));

export const binary = (left: Expression, operator: string, right: Expression): Expression =>
  expression({ start: left.start, end: right.end }, { kind: 'binary', operator, left, right });

export const not = (at: Located, operand: Expression): Expression => expression(at, { kind: 'not', operand });

const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
  '`': '`',
};

export const unescaped = (source: string): string =>
  source.replace(/\\(.)/gs, (whole, letter: string) => ESCAPED[letter] ?? whole);

/** A string with expressions in it. `holes` are their nodes, and `inside` is the span between the quotes. */
export function template(
  inside: Span,
  holes: readonly SyntaxNode[],
  textAt: (span: Span) => string,
  filling: (hole: SyntaxNode) => Expression,
): Expression {
  const between = (start: number, end: number) =>
    expression({ start, end }, { kind: 'text', text: textAt({ start, end }) });
  const parts = holes.flatMap((hole, index) => [
    between(holes[index - 1]?.to ?? inside.start, hole.from),
    filling(hole),
  ]);
  const last = between(holes.at(-1)?.to ?? inside.start, inside.end);
  return holes.length > 0 ? expression(inside, { kind: 'template', parts: [...parts, last] }) : last;
}
