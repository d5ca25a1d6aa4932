// The syntax tree of a script. To load a parser and run it cold is slow, so most scripts come parsed already.
import type { LRParser } from '@lezer/lr';
import fs from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { withoutGaps } from '../../src/core/checking/code/program/grammar-gaps';
import {
  parsedScriptsFile,
  rowsOf,
  type ParsedScript,
  type SyntaxGroup,
  type SyntaxRow,
} from '../../src/core/running/trace/syntax-rows';
import { LOG_FILE } from './log';

export interface SyntaxNode {
  name: string;
  from: number;
  to: number;
  group?: SyntaxGroup;
  parent?: SyntaxNode;
  children: SyntaxNode[];
  prevSibling?: SyntaxNode;
  nextSibling?: SyntaxNode;
}

// Taken now, since the hook may replace them.
const { readFileSync } = fs;
const { parse } = JSON;

let parsedScripts: ParsedScript[] | undefined;
let parser: LRParser | undefined;

function readParsedScripts(): ParsedScript[] {
  try {
    return parse(readFileSync(parsedScriptsFile(LOG_FILE), 'utf8')) as ParsedScript[];
  } catch {
    // The hook has emptied the temporary folder.
    return [];
  }
}

/** Not with `require`, which the hook can see and a runner such as tsx has taken over by now. */
function loadParser(): LRParser {
  const filename = join(__dirname, '..', 'grammar-javascript.js');
  const grammar = { exports: {} as { parser: LRParser } };
  const load = compileFunction(readFileSync(filename, 'utf8'), ['module'], { filename }) as (module: object) => void;
  load(grammar);
  return grammar.exports.parser.configure({ dialect: 'ts' });
}

function rowsFor(text: string): SyntaxRow[] {
  parsedScripts ??= readParsedScripts();
  const known = parsedScripts.find(script => script.text === text);
  if (known) return known.rows;
  parser ??= loadParser();
  return rowsOf(parser.parse(withoutGaps(text, 'javascript')));
}

export function treeOf(text: string): SyntaxNode {
  const nodes: SyntaxNode[] = [];
  for (const [name, from, to, parentIndex, group] of rowsFor(text)) {
    const parent = nodes[parentIndex];
    const prevSibling = parent?.children.at(-1);
    const node: SyntaxNode = { name, from, to, group, parent, children: [], prevSibling, nextSibling: undefined };
    if (prevSibling) prevSibling.nextSibling = node;
    parent?.children.push(node);
    nodes.push(node);
  }
  return nodes[0] as SyntaxNode;
}

export const childNamed = ({ children }: SyntaxNode, name: string) => children.find(child => child.name === name);

export const statementsIn = (node?: SyntaxNode) => node?.children.filter(({ group }) => group === 'Statement') ?? [];

export const contains = (node: SyntaxNode, offset: number) => node.from <= offset && offset < node.to;

/** The innermost node that holds an offset. */
export function nodeAt(outer: SyntaxNode, offset: number): SyntaxNode {
  const { children } = outer;
  let [low, high] = [0, children.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((children[middle]?.to ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  const inner = children[low];
  return inner && contains(inner, offset) ? nodeAt(inner, offset) : outer;
}
