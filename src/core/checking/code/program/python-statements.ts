import type { SyntaxNode } from '@lezer/common';
import { after, binary, childrenOf, declaring, evaluating, expression, itemsIn, splitAt, statement } from './nodes';
import { PythonExpressions } from './python-expressions';
import type { CatchClause, ObjectEntry, Expression, Statement } from './syntax';

/** A keyword such as `elif` or `except`, what follows it, and its body. */
interface Clause {
  keyword: SyntaxNode;
  head: SyntaxNode[];
  body: Statement[];
}

const isComma = ({ name }: SyntaxNode) => name === ',';

/** Turns Lezer's tree of a Python script into the common syntax. */
export class PythonStatements extends PythonExpressions {
  statements(node: SyntaxNode | undefined): Statement[] {
    return childrenOf(node).flatMap(child => this.statement(child));
  }

  private statement(node: SyntaxNode): Statement | Statement[] {
    const children = childrenOf(node);
    const rest = children.slice(1);
    switch (node.name) {
      case 'StatementGroup':
      case 'DecoratedStatement':
        return this.statements(node);
      case 'ExpressionStatement':
        return evaluating(this.tuple(children, node));
      case 'AssertStatement':
        return evaluating(this.expression(rest[0]));
      case 'AssignStatement':
        return this.assignment(node, children);
      case 'UpdateStatement': {
        const target = this.expression(children[0]);
        const value = binary(target, this.text(children[1] ?? node).slice(0, -1), this.expression(children[2]));
        return evaluating(expression(node, { kind: 'assign', target, value, declares: false }));
      }
      case 'FunctionDefinition':
      case 'ClassDefinition':
        return declaring(this.expression(node.getChild('VariableName') ?? undefined), this.definition(node));
      case 'IfStatement':
        return this.choices(this.clauses(children));
      case 'ForStatement':
      case 'WhileStatement':
        return this.loop(node, this.clauses(children));
      case 'TryStatement':
        return this.attempt(node, this.clauses(children));
      case 'WithStatement':
        return this.clauses(children).flatMap(clause => this.within(node, clause));
      case 'MatchStatement':
        return this.match(this.expression(children[1]), childrenOf(children.at(-1)).slice(1));
      case 'ReturnStatement':
        return statement(node, { kind: 'return', value: rest.length > 0 ? this.tuple(rest, node) : undefined });
      case 'RaiseStatement':
        return statement(node, { kind: 'throw', value: rest[0] && this.expression(rest[0]) });
      case 'BreakStatement':
      case 'ContinueStatement':
        return statement(node, { kind: node.name === 'BreakStatement' ? 'break' : 'continue' });
      case 'ScopeStatement':
        return statement(node, { kind: 'global', names: rest.map(name => this.text(name)) });
      case 'ImportStatement':
        return this.imports(node, children);
      default:
        return [];
    }
  }

  private clauses(children: SyntaxNode[]): Clause[] {
    const bodies = children.filter(({ name }) => name === 'Body');
    return splitAt(
      children.filter(({ name }) => name !== 'async'),
      ({ name }) => name === 'Body',
    ).flatMap(([keyword, ...head], index) => (keyword ? { keyword, head, body: this.statements(bodies[index]) } : []));
  }

  private assignment(node: SyntaxNode, children: SyntaxNode[]): Statement | [] {
    const sides = splitAt(children, ({ name }) => name === 'AssignOp').map(side => this.tuple(side, node));
    if (sides.length < 2) return [];
    return evaluating(
      sides.reduceRight((value, target) => expression(node, { kind: 'assign', target, value, declares: false })),
    );
  }

  private definition(node: SyntaxNode): Expression {
    const body = this.statements(node.getChild('Body') ?? undefined);
    if (node.name === 'FunctionDefinition') {
      const decorators = node.parent?.getChildren('Decorator').map(decorator => this.text(decorator).trim());
      return expression(node, {
        kind: 'function',
        params: this.parameters(node.getChild('ParamList') ?? undefined),
        body,
        decorators,
      });
    }
    const members = body.flatMap((member): ObjectEntry | [] => {
      const assigned =
        member.kind === 'expression' && member.expression.kind === 'assign' ? member.expression : undefined;
      if (assigned?.target.kind !== 'name') return [];
      return { key: expression(assigned.target, { kind: 'text', text: assigned.target.name }), value: assigned.value };
    });
    const [[base] = []] = itemsIn(node.getChild('ArgList') ?? undefined);
    return expression(node, { kind: 'class', base: base && this.expression(base), members });
  }

  private choices(clauses: Clause[], index = 0): Statement[] {
    const clause = clauses[index];
    if (!clause || clause.keyword.name === 'else') return clause?.body ?? [];
    const test = this.expression(clause.head[0]);
    return [
      statement(clause.keyword, { kind: 'if', test, then: clause.body, otherwise: this.choices(clauses, index + 1) }),
    ];
  }

  private loop(node: SyntaxNode, [clause, otherwise]: Clause[]): Statement[] {
    if (!clause) return [];
    const [first = [], second] = splitAt(clause.head, ({ name }) => name === 'in');
    const [target, over] = [second && this.tuple(first, node), this.tuple(second ?? first, node)];
    const unbroken = statement(node, {
      kind: 'if',
      test: this.expression(undefined),
      then: otherwise?.body ?? [],
      otherwise: [],
    });
    return [statement(node, { kind: 'loop', target, over, body: clause.body }), ...(otherwise ? [unbroken] : [])];
  }

  private attempt(node: SyntaxNode, clauses: Clause[]): Statement {
    const bodyOf = (name: string) => clauses.find(({ keyword }) => keyword.name === name)?.body ?? [];
    const handlers = clauses
      .filter(({ keyword }) => keyword.name === 'except')
      .map(({ keyword, head, body }): CatchClause => {
        const name = after(head, 'as');
        const catches = head[0] ? this.text(head[0]) : '';
        return {
          start: keyword.from,
          end: (head.at(-1) ?? keyword).to,
          name: name && this.expression(name),
          catches,
          body,
        };
      });
    return statement(node, {
      kind: 'try',
      body: bodyOf('try'),
      unguarded: bodyOf('else'),
      handlers,
      last: bodyOf('finally'),
    });
  }

  private within(node: SyntaxNode, { keyword, head, body }: Clause): Statement[] {
    const catches = /^(?:contextlib\.)?suppress\((.+)\)$/.exec(this.text(head[0] ?? keyword))?.[1];
    const handlers = [{ start: keyword.from, end: keyword.to, catches, body: [] }];
    return [
      ...splitAt(head, isComma).map(run => this.opened(run)),
      ...(catches ? [statement(node, { kind: 'try', body, handlers, last: [] })] : body),
    ];
  }

  private opened(run: SyntaxNode[]): Statement {
    const [value, name] = [this.expression(run[0]), after(run, 'as')];
    return name ? declaring(this.expression(name), value) : evaluating(value);
  }

  private match(subject: Expression, [clause, ...others]: SyntaxNode[]): Statement[] {
    const [, pattern, guard] = childrenOf(clause);
    if (!clause || !pattern) return [];
    const then = this.statements(clause.getChild('Body') ?? undefined);
    if (this.text(pattern) === '_' && guard?.name === 'Body') return then;
    const literals = pattern.name === 'OrPattern' ? pattern.getChildren('LiteralPattern') : [pattern];
    const items = literals.map(item =>
      this.expression((item.name === 'LiteralPattern' && item.firstChild) || undefined),
    );
    const test = expression(pattern, {
      kind: 'binary',
      operator: 'in',
      left: subject,
      right: expression(pattern, { kind: 'list', items }),
    });
    return [statement(clause, { kind: 'if', test, then, otherwise: this.match(subject, others) })];
  }

  private imports(node: SyntaxNode, children: SyntaxNode[]): Statement[] {
    const [from = [], names = []] = splitAt(children, ({ name }) => name === 'import');
    const dotted = (nodes: SyntaxNode[]) => nodes.map(part => this.text(part)).join('');
    const source = from.length > 0 ? dotted(from.slice(1)) : undefined;
    return splitAt(
      names.filter(({ name }) => name !== '(' && name !== ')'),
      isComma,
    ).flatMap(run => {
      const [path = [], [alias] = []] = splitAt(run, ({ name }) => name === 'as');
      const module = (name: string, member?: string) => expression(node, { kind: 'module', name, member });
      if (!path[0]) return [];
      if (source && path[0].name === '*') return statement(node, { kind: 'import-all', module: module(source) });
      // `import a.b` binds `a`.
      const value = source ? module(source, dotted(path)) : module(dotted(alias ? path : [path[0]]));
      return declaring(this.expression(alias ?? path[0]), value);
    });
  }
}
