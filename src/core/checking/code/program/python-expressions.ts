import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../configuration/tree';
import { after, binary, childrenOf, expression, itemsIn, not, splitAt, statement, template, unescaped } from './nodes';
import type { ObjectEntry, Expression, Parameter } from './syntax';

const OPERATORS: Readonly<Record<string, string>> = { and: '&&', or: '||', is: '==', 'is not': '!=' };

/** Lezer reads `not a and b` as `not (a and b)`, where Python has `(not a) and b`. */
function negation(at: Span, operand: Expression, node: SyntaxNode): Expression {
  const isLogic = node.name === 'BinaryExpression' && operand.kind === 'binary' && /^(&&|\|\|)$/.test(operand.operator);
  if (!isLogic || !node.firstChild) return not({ start: at.start, end: node.to }, operand);
  return binary(negation(at, operand.left, node.firstChild), operand.operator, operand.right);
}

/** Turns Lezer's tree of a Python expression into the common syntax. */
export class PythonExpressions {
  constructor(protected readonly source: string) {}

  protected text(node: SyntaxNode): string {
    return this.source.slice(node.from, node.to);
  }

  /** One expression, or the tuple of several. */
  protected tuple(nodes: readonly SyntaxNode[], at: SyntaxNode): Expression {
    const items = nodes.filter(({ name }) => name !== ',').map(node => this.expression(node));
    return items[0] && nodes.length === 1 ? items[0] : expression(at, { kind: 'list', items });
  }

  protected parameters(list: SyntaxNode | undefined): Parameter[] {
    return itemsIn(list).flatMap((run): Parameter | [] => {
      const [name, fallback] = [run.find(node => node.name === 'VariableName'), after(run, 'AssignOp')];
      if (!name) return [];
      const target = this.expression(name);
      return { target: fallback ? binary(target, '??', this.expression(fallback)) : target, rest: run[0] !== name };
    });
  }

  protected expression(node: SyntaxNode | undefined): Expression {
    if (!node) return expression({ start: 0, end: 0 }, { kind: 'other', parts: [] });
    const children = childrenOf(node);
    const [first, second] = children;
    const part = (index: number) => this.expression(children.at(index));
    switch (node.name) {
      case 'VariableName':
        return expression(node, { kind: 'name', name: this.text(node) });
      case 'Number':
        return expression(node, { kind: 'constant', value: Number(this.text(node)) });
      case 'Boolean':
      case 'None':
        return expression(node, { kind: 'constant', value: node.name === 'None' ? null : this.text(node) === 'True' });
      case 'String':
      case 'FormatString':
        return this.string(node);
      case 'ContinuedString':
        return expression(node, { kind: 'template', parts: children.map(child => this.expression(child)) });
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return part(1);
      case 'MemberExpression':
        return this.member(node, children);
      case 'CallExpression':
        return this.call(node, part(0), second);
      case 'TupleExpression':
      case 'ArrayExpression':
      case 'SetExpression':
        return expression(node, { kind: 'list', items: itemsIn(node).map(run => this.item(run, node)) });
      case 'DictionaryExpression':
        return expression(node, { kind: 'object', entries: itemsIn(node).map(run => this.entry(run)) });
      case 'BinaryExpression':
        return this.operation(node, children);
      case 'ConditionalExpression':
        return expression(node, { kind: 'choice', test: part(2), then: part(0), otherwise: part(-1) });
      case 'NamedExpression':
        return expression(node, { kind: 'assign', target: part(0), value: part(-1), declares: false });
      case 'LambdaExpression': {
        const body = [statement(node, { kind: 'return', value: part(-1) })];
        return expression(node, { kind: 'function', params: this.parameters(second), body });
      }
      default:
        if (first?.name === 'not' && second) return negation({ start: node.from, end: node.to }, part(1), second);
        return node.name.includes('Comprehension') ? this.comprehension(node) : this.other(node, children);
    }
  }

  private other(at: SyntaxNode, nodes: readonly SyntaxNode[]): Expression {
    const parts = nodes.filter(({ name }) => /^[A-Z]/.test(name)).map(node => this.expression(node));
    return expression(at, { kind: 'other', parts });
  }

  private item(run: readonly SyntaxNode[], at: SyntaxNode): Expression {
    return run.length === 1 ? this.expression(run[0]) : this.other(at, run);
  }

  private entry(run: readonly SyntaxNode[]): ObjectEntry {
    return { key: run.length > 2 ? this.expression(run[0]) : undefined, value: this.expression(run.at(-1)) };
  }

  private string(node: SyntaxNode): Expression {
    const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(this.text(node)) ?? [];
    const textAt = ({ start, end }: Span) => {
      const source = this.source.slice(start, end);
      const text = /r/i.test(prefix) ? source : unescaped(source);
      return /f/i.test(prefix) ? text.replace(/([{}])\1/g, '$1') : text;
    };
    const filling = (hole: SyntaxNode) => this.item(childrenOf(hole).slice(1, -1), hole);
    const inside = { start: node.from + opening.length, end: node.to - quote.length };
    return template(inside, node.getChildren('FormatReplacement'), textAt, filling);
  }

  private member(node: SyntaxNode, [owner, ...rest]: SyntaxNode[]): Expression {
    const object = this.expression(owner);
    const last = rest.at(-1);
    if (last?.name === 'PropertyName') {
      const key = expression(last, { kind: 'text', text: this.text(last) });
      return expression(node, { kind: 'member', object, key, dotted: true });
    }
    const [index = []] = itemsIn(last);
    if (index[0]?.name === 'Slice') return expression(node, { kind: 'slice', object });
    return expression(node, { kind: 'member', object, key: this.item(index, node), dotted: false });
  }

  private call(node: SyntaxNode, callee: Expression, list: SyntaxNode | undefined): Expression {
    if (list?.getChild('for'))
      return expression(node, { kind: 'call', callee, args: [this.comprehension(list)], named: {} });
    const runs = itemsIn(list);
    const isNamed = (run: SyntaxNode[]) => run[1]?.name === 'AssignOp' || run[0]?.name === '**';
    const named = runs.filter(isNamed).map(run => [this.text(run[0] ?? node), this.expression(run.at(-1))] as const);
    const args = runs.filter(run => !isNamed(run)).map(run => this.item(run, node));
    return expression(node, { kind: 'call', callee, args, named: Object.fromEntries(named) });
  }

  private operation(node: SyntaxNode, children: SyntaxNode[]): Expression {
    const written = children
      .slice(1, -1)
      .map(child => this.text(child))
      .join(' ');
    const [left, right] = [this.expression(children[0]), this.expression(children.at(-1))];
    if (written === 'not in') return not(node, binary(left, 'in', right));
    return expression(node, { kind: 'binary', operator: OPERATORS[written] ?? written, left, right });
  }

  private comprehension(node: SyntaxNode): Expression {
    const [result = [], loop = [], ...more] = splitAt(childrenOf(node).slice(1, -1), ({ name }) => name === 'for');
    const [targets = [], [over, ...tests] = []] = splitAt(loop, ({ name }) => name === 'in');
    // The names of an inner loop are not bound, and could be taken for outer ones.
    const parts = more.length > 0 ? [] : [this.other(node, tests), this.item(result, node)];
    return expression(node, {
      kind: 'comprehension',
      target: this.tuple(targets, node),
      over: this.expression(over),
      parts,
    });
  }
}
