import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../configuration/tree';
import { after, binary, childrenOf, expression, itemsIn, not, splitAt, statement, template, unescaped } from './nodes';
import type { ObjectEntry, Expression, Statement } from './syntax';

const OPERATORS: Readonly<Record<string, string>> = { '===': '==', '!==': '!=' };
const CONSTANTS: Readonly<Record<string, boolean | null>> = { true: true, false: false, null: null, undefined: null };

/** Turns Lezer's tree of a JavaScript or TypeScript expression into the common syntax. */
export abstract class JavaScriptExpressions {
  constructor(protected readonly source: string) {}

  abstract statements(node: SyntaxNode | undefined): Statement[];

  protected text(node: SyntaxNode): string {
    return this.source.slice(node.from, node.to);
  }

  protected expression(node: SyntaxNode | undefined): Expression {
    if (!node) return expression({ start: 0, end: 0 }, { kind: 'other', parts: [] });
    const children = childrenOf(node);
    const part = (index: number) => this.expression(children.at(index));
    const written = (index: number) => this.text(children.at(index) ?? node);
    switch (node.name) {
      case 'VariableName':
      case 'VariableDefinition':
      case 'this':
      case 'super':
      case 'BooleanLiteral':
      case 'null': {
        const name = this.text(node);
        const isConstant = Object.hasOwn(CONSTANTS, name);
        return expression(
          node,
          isConstant ? { kind: 'constant', value: CONSTANTS[name] ?? null } : { kind: 'name', name },
        );
      }
      case 'ImportMeta':
        return expression(node, { kind: 'name', name: 'import.meta' });
      case 'Number':
        return expression(node, { kind: 'constant', value: Number(this.text(node)) });
      case 'String':
      case 'TemplateString':
        return this.string(node);
      case 'RegExp':
        return expression(node, { kind: 'regex', source: this.text(node).replace(/^\/|\/\w*$/g, '') });
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return part(1);
      case 'InstantiationExpression':
        return part(0);
      case 'PrefixCast':
        return part(-1);
      case 'PostfixExpression':
        return written(1) === '!' ? part(0) : this.assignment(node, part(0), this.expression(undefined));
      case 'MemberExpression':
        return this.member(node, children);
      case 'CallExpression':
        return this.call(node, part(0));
      case 'NewExpression':
        return this.call(node, part(1));
      case 'DynamicImport':
        return expression(node, {
          kind: 'call',
          callee: expression(node, { kind: 'name', name: 'require' }),
          args: [part(2)],
          named: {},
        });
      case 'ArrayExpression':
        return expression(node, { kind: 'list', items: itemsIn(node).map(run => this.item(run)) });
      case 'ArrayPattern': {
        // A hole, as in `[, , first]`, keeps its place.
        const runs = splitAt(children.slice(1, -1), ({ name }) => name === ',');
        return expression(node, { kind: 'list', items: runs.map(run => this.item(run)) });
      }
      case 'ObjectExpression':
      case 'ObjectPattern':
        return expression(node, {
          kind: 'object',
          entries: itemsIn(node).map(([property]) => this.entry(property ?? node)),
        });
      case 'ArrowFunction':
      case 'FunctionExpression':
        return this.function(node);
      case 'BinaryExpression':
        return /^(as|satisfies)$/.test(written(1))
          ? part(0)
          : binary(part(0), OPERATORS[written(1)] ?? written(1), part(-1));
      case 'ConditionalExpression':
        return expression(node, { kind: 'choice', test: part(0), then: part(2), otherwise: part(-1) });
      case 'AssignmentExpression':
        if (children[1]?.type.isError) return part(0);
        return this.assignment(
          node,
          part(0),
          written(1) === '=' ? part(-1) : binary(part(0), written(1).slice(0, -1), part(-1)),
        );
      default:
        return node.name === 'UnaryExpression' && written(0) === '!' ? not(node, part(1)) : this.other(node, children);
    }
  }

  /** An argument, an item or a target, with its spread or its default. */
  protected item(run: readonly SyntaxNode[]): Expression {
    const [first, fallback] = [run[0], after(run, 'Equals')];
    if (first?.name === 'Spread') return this.other(first, run.slice(1));
    return fallback ? binary(this.expression(first), '??', this.expression(fallback)) : this.expression(first);
  }

  /** A property of an object, of a pattern or of a class. */
  protected entry(node: SyntaxNode): ObjectEntry {
    const children = childrenOf(node).filter(({ name }) => !/^(static|async|get|set|readonly|Star)$/.test(name));
    const [first] = children;
    if (!first || first.name === 'Spread') return { value: this.expression(children[1]) };
    const isComputed = first.name === '[' || first.name === 'String';
    const key = isComputed
      ? this.expression(children[first.name === '[' ? 1 : 0])
      : expression(first, { kind: 'text', text: this.text(first) });
    if (node.getChild('ParamList')) return { key, value: this.function(node) };
    if (node.name === 'PropertyDeclaration') return { key, value: this.expression(after(children, 'Equals')) };
    const colon = children.findIndex(({ name }) => name === ':');
    if (colon >= 0 || node.name === 'PatternProperty') return { key, value: this.item(children.slice(colon + 1)) };
    return { key, value: expression(first, { kind: 'name', name: this.text(first) }) };
  }

  protected function(node: SyntaxNode): Expression {
    const params = itemsIn(node.getChild('ParamList') ?? undefined).map(run =>
      run[0]?.name === 'Spread' ? { target: this.expression(run[1]), rest: true } : { target: this.item(run) },
    );
    const last = childrenOf(node).at(-1);
    const returned = () => [statement(node, { kind: 'return', value: this.expression(last) })];
    return expression(node, {
      kind: 'function',
      params,
      decorators: node.getChild('get') ? ['@property'] : undefined,
      body: last?.name === 'Block' ? this.statements(last) : returned(),
    });
  }

  private other(at: SyntaxNode, nodes: readonly SyntaxNode[]): Expression {
    const parts = nodes.filter(({ name }) => /^[A-Z]/.test(name)).map(node => this.expression(node));
    return expression(at, { kind: 'other', parts });
  }

  private assignment(node: SyntaxNode, target: Expression, value: Expression): Expression {
    return expression(node, { kind: 'assign', target, value, declares: false });
  }

  private string(node: SyntaxNode): Expression {
    const textAt = ({ start, end }: Span) => unescaped(this.source.slice(start, end));
    const filling = (hole: SyntaxNode) => this.expression(childrenOf(hole)[1]);
    return template({ start: node.from + 1, end: node.to - 1 }, node.getChildren('Interpolation'), textAt, filling);
  }

  private member(node: SyntaxNode, children: SyntaxNode[]): Expression {
    const [index, name = node] = [after(children, '['), children.at(-1)];
    const key = index ? this.expression(index) : expression(name, { kind: 'text', text: this.text(name) });
    return expression(node, { kind: 'member', object: this.expression(children[0]), key, dotted: !index });
  }

  private call(node: SyntaxNode, callee: Expression): Expression {
    const args = itemsIn(node.getChild('ArgList') ?? undefined).map(run => this.item(run));
    return expression(node, { kind: 'call', callee, args, named: {} });
  }
}
