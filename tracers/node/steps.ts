// Picks one of V8's places to pause for each statement, and reads from the text what that statement sets and tests.
import type { Debugger } from 'node:inspector';
import { offsetOf, type Script } from './scripts';
import { post } from './session';
import { childNamed, contains, nodeAt, treeOf, type SyntaxNode } from './syntax';

export interface Step {
  script: Script;
  location: Debugger.Location;
  offset: number;
  /** The statement. At the end of a function, where only values are read, there is none. */
  statement?: SyntaxNode;
  /** The function or script that it is in. */
  body: SyntaxNode;
  /** The expression whose value is being returned, at the end of a callback such as `bad => command.includes(bad)`. */
  returnsTest?: SyntaxNode;
}

const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunction|MethodDeclaration|Property)$/;
const STATEMENT = /Statement$|^(Variable|Property|Export)Declaration$/;
export const TRIES_PATTERN = /\.(test|match|includes|startsWith|endsWith)\(/;
/** V8 lists no more than this in one answer. */
const PAGE = 1000;

const isFunction = (node: SyntaxNode) => FUNCTION.test(node.name) && !!childNamed(node, 'ParamList');
export const textOf = ({ text }: Script, { from, to }: SyntaxNode) => text.slice(from, to);

export function ancestors(node: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = [];
  for (let outer = node; outer; outer = outer.parent) nodes.push(outer);
  return nodes;
}

function locationsIn(scriptId: string, from = { lineNumber: 0, columnNumber: 0 }): Debugger.BreakLocation[] {
  const answer = post('Debugger.getPossibleBreakpoints', { start: { scriptId, ...from } });
  const { locations = [] } = (answer ?? {}) as Partial<Debugger.GetPossibleBreakpointsReturnType>;
  const last = locations[PAGE - 1];
  if (!last || locations.length > PAGE) return locations;
  const next = { lineNumber: last.lineNumber, columnNumber: (last.columnNumber ?? 0) + 1 };
  return [...locations, ...locationsIn(scriptId, next)];
}

/** The names of a pattern come first in the text, but are reached last, and not at all if the value throws. */
function isInPattern(statement: SyntaxNode, offset: number): boolean {
  const pattern = childNamed(statement, 'ObjectPattern') ?? childNamed(statement, 'ArrayPattern');
  return !!pattern && contains(pattern, offset);
}

/** The body of an arrow function that is one test, with no function inside it. */
function soleTestOf(script: Script, { name, children }: SyntaxNode): SyntaxNode | undefined {
  const lastChild = children.at(-1);
  if (name !== 'ArrowFunction' || !lastChild || lastChild.name === 'Block') return undefined;
  const code = textOf(script, lastChild);
  const isTest = /^(Call|Unary|Binary)Expression$/.test(lastChild.name) && TRIES_PATTERN.test(code);
  return isTest && !/=>|\bfunction\b/.test(code) ? lastChild : undefined;
}

export function stepsOf(script: Script): Step[] {
  const tree = treeOf(script.text);
  const steps = new Map<string, Step>();
  const locations = locationsIn(script.id);
  const end = locations.pop();
  /** A source map may put an arrow function's return outside it, so it is known by being the next return. */
  let openArrow: Pick<Step, 'offset' | 'body' | 'returnsTest'> | undefined;
  for (const { type, ...location } of locations) {
    if (type === 'return' && openArrow) {
      steps.set(`test ${openArrow.body.from}`, { script, location, ...openArrow });
      openArrow = undefined;
      continue;
    }
    const offset = offsetOf(script, location);
    if (offset === undefined) continue;
    const around = ancestors(nodeAt(tree, offset));
    const body = around.find(isFunction) ?? tree;
    const found = around.find(node => STATEMENT.test(node.name) || isFunction(node));
    const hasBlock = body.children.at(-1)?.name === 'Block';
    if (type === 'return') {
      const isEnd = offset === body.to - 1 && hasBlock;
      if (isEnd) steps.set(`end ${body.from} ${body.to}`, { script, location, offset, body });
    } else if (found && !(isFunction(found) && hasBlock)) {
      const statement =
        found.name === 'VariableDeclaration' && found.parent?.name === 'ForSpec' ? found.parent.parent : found;
      if (!statement || isInPattern(statement, offset)) continue;
      // The head of a for loop has a part that runs once, and one that runs on each turn.
      const key = statement.name === 'ForStatement' && !type ? `for ${offset}` : `${statement.from} ${statement.to}`;
      if (!steps.has(key)) steps.set(key, { script, location, offset, statement, body });
      const returnsTest = soleTestOf(script, body);
      openArrow = returnsTest && { offset, body, returnsTest };
    }
  }
  if (end) steps.set('end', { script, location: end, offset: script.text.length, body: tree });
  return [...steps.values()];
}

/** The nodes below that `pick` takes, without those in functions or in what it took. */
function collect(node: SyntaxNode | undefined, pick: (node: SyntaxNode) => boolean): SyntaxNode[] {
  if (!node || isFunction(node)) return [];
  if (pick(node)) return [node];
  return node.children.flatMap(child => collect(child, pick));
}

const PATH = /^[\p{ID_Start}_$][\p{ID_Continue}$]*(\??\.[\p{ID_Continue}$]+|\[\d+\])*$/u;
const isCalled = (node: SyntaxNode) => node.nextSibling?.name === 'ArgList';

/** Names, and paths such as `input.tool_input?.command`. */
export function pathsIn(script: Script, node: SyntaxNode | undefined): string[] {
  const isPath = (part: SyntaxNode) =>
    /^(VariableName|MemberExpression)$/.test(part.name) && !isCalled(part) && PATH.test(textOf(script, part));
  return collect(node, isPath).map(part => textOf(script, part));
}

export const conditionOf = (statement: SyntaxNode) =>
  /^(If|While|Do|Switch)Statement$/.test(statement.name) ? childNamed(statement, 'ParenthesizedExpression') : undefined;

export function namesTested(script: Script, statement: SyntaxNode): string[] {
  if (statement.name === 'ReturnStatement') return pathsIn(script, statement);
  const choices = conditionOf(statement)
    ? [conditionOf(statement)]
    : collect(headOf(statement), ({ name }) => name === 'ConditionalExpression').map(choice => choice.children[0]);
  return choices.flatMap(choice => pathsIn(script, choice));
}

/** A statement without the statements inside it. */
const headOf = (statement: SyntaxNode) =>
  statement.name === 'ForStatement' ? statement.children.at(-2) : (conditionOf(statement) ?? statement);

export function namesSet(script: Script, statement: SyntaxNode): string[] {
  if (/=\s*require\([^()]*\);?$/.test(textOf(script, statement))) return [];
  const isTarget = (node: SyntaxNode) => {
    const { parent, name } = node;
    if (name === 'VariableDefinition') return true;
    if (!parent || !PATH.test(textOf(script, node))) return false;
    if (parent.name === 'AssignmentExpression') return node.from === parent.from;
    const after = script.text.slice(node.to, node.to + 10);
    return /^(\+\+|--|\.(push|unshift|add|set)\()/.test(after) || script.text.endsWith('++', node.from);
  };
  return collect(headOf(statement), isTarget).map(node => textOf(script, node));
}
