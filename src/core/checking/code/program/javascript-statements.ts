import type { SyntaxNode } from '@lezer/common';
import { JavaScriptExpressions } from './javascript-expressions';
import { after, binary, childrenOf, declaring, evaluating, expression, itemsIn, splitAt, statement } from './nodes';
import type { ObjectEntry, Expression, Statement } from './syntax';

const isLabel = ({ name }: SyntaxNode) => name === 'CaseLabel' || name === 'DefaultLabel';

/** Turns Lezer's tree of a JavaScript or TypeScript file into the common syntax. */
export class JavaScriptStatements extends JavaScriptExpressions {
  statements(node: SyntaxNode | undefined): Statement[] {
    const isHoisted = (child: SyntaxNode) =>
      /^(Function|Import)Declaration$/.test(child.name) ||
      (child.name === 'ExportDeclaration' && !!child.getChild('FunctionDeclaration'));
    const children = childrenOf(node);
    return [...children.filter(isHoisted), ...children.filter(child => !isHoisted(child))].flatMap(child =>
      this.statement(child),
    );
  }

  private statement(node: SyntaxNode | undefined): Statement[] {
    if (!node) return [];
    const children = childrenOf(node).filter(({ name }) => name !== ';');
    const [first, second, third] = children;
    const name = () => this.expression(node.getChild('VariableDefinition') ?? undefined);
    switch (node.name) {
      case 'ExpressionStatement':
        return [evaluating(this.expression(first))];
      case 'VariableDeclaration':
        return splitAt(children.slice(1), ({ name }) => name === ',').map(run => this.declaration(run, node));
      case 'FunctionDeclaration':
        return [declaring(name(), this.function(node))];
      case 'ClassDeclaration': {
        const members = childrenOf(children.at(-1)).filter(member => member.name.endsWith('Declaration'));
        const base = after(children, 'extends');
        return [
          declaring(
            name(),
            expression(node, {
              kind: 'class',
              base: base && this.expression(base),
              members: members.map(member => this.entry(member)),
            }),
          ),
        ];
      }
      case 'EnumDeclaration':
        return [this.enumeration(node, children)];
      case 'Block':
        return [statement(node, { kind: 'block', body: this.statements(node) })];
      case 'LabeledStatement':
        return this.statement(children.at(-1));
      case 'IfStatement':
        return [
          statement(node, {
            kind: 'if',
            test: this.expression(second),
            then: this.statement(third),
            otherwise: this.statement(after(children, 'else')),
          }),
        ];
      case 'ForStatement':
        return this.forLoop(node, childrenOf(children.at(-2)), this.statement(children.at(-1)));
      case 'WhileStatement':
        return [statement(node, { kind: 'loop', over: this.expression(second), body: this.statement(third) })];
      case 'DoStatement':
        return [statement(node, { kind: 'loop', over: this.expression(undefined), body: this.statement(second) })];
      case 'SwitchStatement':
        return [
          statement(node, {
            kind: 'block',
            breakable: true,
            body: this.cases(this.expression(second), childrenOf(third).slice(1, -1)),
          }),
        ];
      case 'TryStatement':
        return [this.attempt(node)];
      case 'ReturnStatement':
      case 'ThrowStatement':
        return [
          statement(node, {
            kind: node.name === 'ReturnStatement' ? 'return' : 'throw',
            value: second && this.expression(second),
          }),
        ];
      case 'BreakStatement':
      case 'ContinueStatement':
        return [statement(node, { kind: node.name === 'BreakStatement' ? 'break' : 'continue' })];
      case 'ImportDeclaration':
        return second?.name === 'type' ? [] : this.imports(node, children);
      case 'ExportDeclaration':
        return second?.name === 'type' ? [] : this.exports(node, children);
      default:
        return [];
    }
  }

  private declaration(run: SyntaxNode[], at: SyntaxNode): Statement {
    const value = after(run, 'Equals');
    return declaring(
      this.expression(run[0]),
      value ? this.expression(value) : expression(at, { kind: 'constant', value: null }),
    );
  }

  private enumeration(node: SyntaxNode, children: SyntaxNode[]): Statement {
    const named = (name: SyntaxNode) => this.text(name);
    const entries = itemsIn(children.at(-1)).map((run): ObjectEntry => ({
      key: expression(run[0] ?? node, { kind: 'text', text: named(run[0] ?? node) }),
      value: this.expression(after(run, 'Equals')),
    }));
    const name = expression(node, { kind: 'name', name: named(children.at(-2) ?? node) });
    return declaring(name, expression(node, { kind: 'object', entries }));
  }

  private forLoop(node: SyntaxNode, head: SyntaxNode[], body: Statement[]): Statement[] {
    const keyword = head.findIndex(({ name }) => name === 'of' || name === 'in');
    if (keyword < 0) {
      const counters = head[1]?.getChildren('VariableDefinition') ?? [];
      const unknown = this.expression(undefined);
      return [
        ...counters.map(name => declaring(this.expression(name), unknown)),
        statement(node, { kind: 'loop', over: unknown, body }),
      ];
    }
    const items = this.expression(head[keyword + 1]);
    const over = head[keyword]?.name === 'of' ? items : expression(items, { kind: 'other', parts: [items] });
    return [statement(node, { kind: 'loop', target: this.expression(head[keyword - 1]), over, body })];
  }

  /** A `switch` as a chain of tests. Labels that stand together share a body; other falling through is not followed. */
  private cases(subject: Expression, nodes: SyntaxNode[], start = 0): Statement[] {
    const endOfRun = (from: number, ofLabels: boolean) => {
      let end = from;
      for (let node; (node = nodes[end]) && isLabel(node) === ofLabels;) end++;
      return end;
    };
    const bodyStart = endOfRun(start, true);
    if (bodyStart === start || bodyStart === nodes.length) return [];
    const next = endOfRun(bodyStart, false);
    const labels = nodes.slice(start, bodyStart);
    const then = nodes.slice(bodyStart, next).flatMap(node => this.statement(node));
    const otherwise = this.cases(subject, nodes, next);
    if (next === nodes.length && labels.some(({ name }) => name === 'DefaultLabel')) return then;
    const tests = labels.map(label => expression(label, binary(subject, '==', this.expression(childrenOf(label)[1]))));
    const test = tests.reduce((left, right) => binary(left, '||', right));
    return [statement(test, { kind: 'if', test, then, otherwise })];
  }

  private attempt(node: SyntaxNode): Statement {
    const blockOf = (owner: SyntaxNode | null) => this.statement(owner?.getChild('Block') ?? undefined);
    const handlers = node.getChildren('CatchClause').map(clause => {
      const name = after(childrenOf(clause), '(');
      return {
        start: clause.from,
        end: clause.from + 'catch'.length,
        name: name && this.expression(name),
        body: blockOf(clause),
      };
    });
    return statement(node, {
      kind: 'try',
      body: blockOf(node),
      handlers,
      last: blockOf(node.getChild('FinallyClause')),
    });
  }

  private module(node: SyntaxNode, member?: string): Expression {
    const specifier = node.getChild('String') ?? node;
    return expression(specifier, { kind: 'module', name: this.text(specifier).slice(1, -1), member });
  }

  /** `a as b` in the braces of an import or an export. */
  private renamings(group: SyntaxNode | null, source: (name: SyntaxNode) => Expression): Statement[] {
    return itemsIn(group ?? undefined).flatMap(([name, ...rest]) =>
      name && name.name !== 'type' ? declaring(this.expression(rest.at(-1) ?? name), source(name)) : [],
    );
  }

  private imports(node: SyntaxNode, children: SyntaxNode[]): Statement[] {
    const whole = node.getChildren('VariableDefinition').map(name => {
      const isNamespace = name.prevSibling?.name === 'as';
      return declaring(this.expression(name), this.module(node, isNamespace ? undefined : 'default'));
    });
    const named = this.renamings(node.getChild('ImportGroup'), name => this.module(node, this.text(name)));
    return children[1]?.name === 'String' ? [evaluating(this.module(node))] : [...whole, ...named];
  }

  private exports(node: SyntaxNode, children: SyntaxNode[]): Statement[] {
    const [, second, third] = children;
    if (second?.name === 'Star') return [statement(node, { kind: 'import-all', module: this.module(node) })];
    if (second?.name === 'ExportGroup')
      return this.renamings(second, name =>
        node.getChild('from') ? this.module(node, this.text(name)) : this.expression(name),
      );
    if (second?.name !== 'default') return this.statement(second);
    const value = third?.name === 'FunctionDeclaration' ? this.function(third) : this.expression(third);
    return [...this.statement(third), declaring(expression(node, { kind: 'name', name: 'default' }), value)];
  }
}
