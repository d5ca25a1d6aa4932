import { canonicalJson } from '../../canonical-json';
import { commentsIn } from '../comments';
import { locator } from '../lines';
import { parseFrontmatter } from '../parse-frontmatter';
import { parseJson } from '../parse-json';
import { entryNamed, nearestNode, type Node, type Span } from '../tree';
import { blockLayout, isBlock } from './block-layout';
import { bracketLayout } from './bracket-layout';
import { applyEdits, EditRefused, type Change, type TextEdit } from './change';
import { intended, smallSteps } from './intended';
import { insertion, lineEnding, lineStart, type Layout } from './layout';
import { cutLines, paste } from './verbatim';

export type Syntax = 'json' | 'frontmatter';

/** Applies changes one after another with the least edit, and checks that each result has the intended value. */
export const applyChanges = (text: string, syntax: Syntax, changes: readonly Change[]): string =>
  applyInStep(text, syntax, [changes]);

/**
 * Applies many lists of changes, whose reaches must not overlap. All take their first step together, then their
 * second, so the text is parsed as often as for the longest list alone. With `keepComments`, those in text that goes stay behind.
 */
export function applyInStep(
  text: string,
  syntax: Syntax,
  lists: readonly (readonly Change[])[],
  { keepComments = false } = {},
): string {
  let result = syntax === 'json' && text.trim() === '' ? '{}\n' : text;
  let root = parse(result, syntax);
  function* stepsOf(changes: readonly Change[]): Generator<Change, undefined> {
    for (const change of changes) yield* smallSteps(root.value, change);
  }
  const queues = lists.map(stepsOf);
  for (;;) {
    const steps = queues.flatMap(queue => queue.next().value ?? []);
    if (steps.length === 0) return result;
    // Quotes go only where they are needed, which takes trying each list by itself.
    const quotings = syntax === 'frontmatter' && lists.length === 1 ? [false, true] : [false];
    [result, root] = applySteps(result, root, syntax, steps, quotings, keepComments);
  }
}

/** For a change to this text, the value that it replaces, or else the container whose members it alters. */
export function reachIn(text: string, syntax: Syntax): (change: Change) => Span {
  let root: Node | undefined;
  return ({ op, path }) => nearestNode((root ??= parse(text, syntax)), op === 'set' ? path : path.slice(0, -1));
}

function parse(text: string, syntax: Syntax): Node {
  const { root, problems } = syntax === 'json' ? parseJson(text) : parseFrontmatter(text);
  const problem = problems.find(({ kind }) => kind === 'syntax' || kind === 'unreadable');
  if (problem)
    throw new EditRefused(
      `The file does not parse, at line ${locator(text)(problem.span.start).line}: ${problem.message}`,
    );
  if (!root) throw new EditRefused('The file has no hooks section to edit.');
  return root;
}

/** A repeated key is taken out once for each time that it is there. */
const leftADuplicate = (tree: Node, { op, path }: Change) =>
  op === 'remove' && !!entryNamed(nearestNode(tree, path.slice(0, -1)), String(path.at(-1)));

/** The most faithful first: an item's own text, then new text. */
function waysToWrite(steps: Change[], quotings: boolean[]): [Change[], quoted: boolean][] {
  const afresh = steps.map(step => (step.op === 'insert' ? { ...step, verbatim: undefined } : step));
  const ways = quotings.map((quoted): [Change[], boolean] => [afresh, quoted]);
  return steps.some(step => step.op === 'insert' && step.verbatim) ? [[steps, false], ...ways] : ways;
}

function applySteps(
  text: string,
  root: Node,
  syntax: Syntax,
  steps: Change[],
  quotings: boolean[],
  keepComments: boolean,
): [string, Node] {
  const expected = canonicalJson(steps.reduce((value, step) => intended(value, step), root.value));
  for (const [way, quoted] of waysToWrite(steps, quotings)) {
    try {
      let [result, tree, pending] = [text, root, way];
      do {
        const edits = pending.flatMap(step => editsFor(result, tree, syntax, step, quoted));
        const comments = keepComments ? commentsIn(result, syntax) : [];
        result = applyEdits(
          result,
          edits.flatMap(edit => keepingComments(edit, result, comments)),
        );
        tree = parse(result, syntax);
        pending = pending.filter(step => leftADuplicate(tree, step));
      } while (pending.length > 0 && result.length < text.length);
      if (canonicalJson(tree.value) === expected) return [result, tree];
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
    }
  }
  throw new EditRefused(
    'This edit would change more than it should, as through a YAML alias or a repeated key. Make it in the file.',
  );
}

function editsFor(text: string, root: Node, syntax: Syntax, change: Change, quoted: boolean): TextEdit[] {
  const container = nearestNode(root, change.path.slice(0, -1));
  const layoutOf = (node: Node): Layout =>
    syntax === 'frontmatter' && isBlock(text, node)
      ? blockLayout(text, quoted)
      : bracketLayout(text, syntax === 'frontmatter');
  const layout = layoutOf(container);
  const key = String(change.path.at(-1));
  const index = container.items ? Number(key) : (container.entries?.findLastIndex(entry => entry.key === key) ?? -1);
  const node = container.items?.[index] ?? container.entries?.[index]?.node;
  const members = layout.members(container);
  if (change.op === 'insert' && change.verbatim)
    return paste(text, container, index, change.verbatim, syntax === 'frontmatter');

  switch (change.op) {
    case 'set':
    case 'insert': {
      if (node && change.op === 'set') return [layout.replace(node, change.value)];
      const member = { key: container.items ? undefined : key, value: change.value };
      // An empty YAML collection is written [] or {}, and turns into a block with its first member.
      const outer = members.length === 0 && syntax === 'frontmatter' && container.parent;
      if (outer)
        return [layoutOf(outer).replace(container, container.items ? [change.value] : { [key]: change.value })];
      return [layout.insert(container, container.items ? Math.min(index, members.length) : members.length, member)];
    }
    case 'remove':
      return [layout.remove(container, index)];
    case 'rename':
      return (container.entries?.slice(index, index + 1) ?? []).map(({ keySpan }) => ({
        ...keySpan,
        text: layout.key(change.key),
      }));
    case 'cut':
      return node && isBlock(text, container) ? cutLines(text, container, node) : [layout.remove(container, index)];
  }
}

/** The edit, with each comment that it would remove put on a line of its own above it. */
function keepingComments(edit: TextEdit, text: string, comments: readonly Span[]): TextEdit[] {
  const rewritten = edit.text.split('\n').map(line => line.trimEnd());
  const removed = comments
    .filter(({ start, end }) => edit.start <= start && end <= edit.end)
    .map(({ start, end }) => text.slice(start, end))
    .filter(comment => !rewritten.some(line => line.endsWith(comment)));
  if (removed.length === 0) return [edit];

  const above = lineStart(text, edit.start);
  const indent = /^[ \t]*/.exec(text.slice(above, edit.end))?.[0] ?? '';
  const lines = removed.map(comment => indent + comment + lineEnding(text)).join('');
  return above === edit.start ? [{ ...edit, text: lines + edit.text }] : [insertion(above, lines), edit];
}
