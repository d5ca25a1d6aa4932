import type { SyntaxNode } from '@lezer/common';
import { JavaScriptExpressions } from './javascript-expressions';
import { after, binary, childrenOf, declaring, evaluating, expression, itemsIn, splitAt, statement } from './nodes';
import type { Expression, ObjectEntry, Statement } from './syntax';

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

  private body(node: SyntaxNode | undefined): Statement[] {
    return node ? [this.statement(node)].flat() : [];
  }

  private statement(node: SyntaxNode): Statement | Statement[] {
    const children = childrenOf(node).filter(({ name }) => name !== ';');
    const [first, second, third] = children;
    const name = () => this.expression(node.getChild('VariableDefinition') ?? undefined);
    switch (node.name) {
      case 'ExpressionStatement':
        return evaluating(this.expression(first));
      case 'VariableDeclaration':
        return splitAt(children.slice(1), ({ name }) => name === ',').map(run => this.declaration(run, node));
      case 'FunctionDeclaration':
        return declaring(name(), this.function(node));
      case 'ClassDeclaration':
        return declaring(name(), this.class(node, children));
      case 'EnumDeclaration':
        return this.enumeration(node, children);
      case 'Block':
        return statement(node, { kind: 'block', body: this.statements(node) });
      case 'LabeledStatement':
        return this.body(children.at(-1));
      case 'IfStatement':
        return statement(node, {
          kind: 'if',
          test: this.expression(second),
          then: this.body(third),
          otherwise: this.body(after(children, 'else')),
        });
      case 'ForStatement':
        return this.forLoop(node, childrenOf(children.at(-2)), this.body(children.at(-1)));
      case 'WhileStatement':
        return statement(node, { kind: 'loop', over: this.expression(second), body: this.body(third) });
      case 'DoStatement':
        return statement(node, { kind: 'loop', over: this.expression(undefined), body: this.body(second) });
      case 'SwitchStatement': {
        const body = this.cases(this.expression(second), childrenOf(third).slice(1, -1));
        return statement(node, { kind: 'block', breakable: true, body });
      }
      case 'TryStatement':
        return this.attempt(node);
      case 'ReturnStatement':
        return statement(node, { kind: 'return', value: second && this.expression(second) });
      case 'ThrowStatement':
        return statement(node, { kind: 'throw', value: second && this.expression(second) });
      case 'BreakStatement':
      case 'ContinueStatement':
        return statement(node, { kind: node.name === 'BreakStatement' ? 'break' : 'continue' });
      case 'ImportDeclaration':
        return second?.name === 'type' ? [] : this.imports(node, children);
      case 'ExportDeclaration':
        return second?.name === 'type' ? [] : this.exports(node, children);
      default:
        return [];
    }
  }

  private class(node: SyntaxNode, children: SyntaxNode[]): Expression {
    const declarations = childrenOf(children.at(-1)).filter(({ name }) => name.endsWith('Declaration'));
    const [base, members] = [after(children, 'extends'), declarations.map(member => this.entry(member))];
    return expression(node, { kind: 'class', base: base && this.expression(base), members });
  }

  private declaration(run: SyntaxNode[], at: SyntaxNode): Statement {
    const value = after(run, 'Equals');
    return declaring(
      this.expression(run[0]),
      value ? this.expression(value) : expression(at, { kind: 'constant', value: null }),
    );
  }

  private enumeration(node: SyntaxNode, children: SyntaxNode[]): Statement {
    const entries = itemsIn(children.at(-1)).map((run): ObjectEntry => ({
      key: expression(run[0] ?? node, { kind: 'text', text: this.text(run[0] ?? node) }),
      value: this.expression(after(run, 'Equals')),
    }));
    const name = expression(node, { kind: 'name', name: this.text(children.at(-2) ?? node) });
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
    const blockOf = (owner: SyntaxNode | null) => this.body(owner?.getChild('Block') ?? undefined);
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
    if (second?.name !== 'default') return this.body(second);
    const value = third?.name === 'FunctionDeclaration' ? this.function(third) : this.expression(third);
    return [...this.body(third), declaring(expression(node, { kind: 'name', name: 'default' }), value)];
  }
}
