// What a fix would take out of a hook file or a script, told from its edit alone.
import { commentsIn } from '../../../configuration/comments';
import { EditRefused, type Change } from '../../../configuration/edit/change';
import { lineEnd, lineStart } from '../../../configuration/edit/layout';
import { syntaxOf } from '../../../configuration/hook';
import { nearestNode, type Node, type Path, type Span } from '../../../configuration/tree';
import { groupBy } from '../../../group-by';
import { fixedText, type TextFix } from '../fix-batch';
import type { Risk, RuleContext } from '../rule';

/** How much text is edited on trial for one file. Past that, a comment near an edit counts as dropped. */
const MOST_TRIED = 300_000;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+|\*+/gu) ?? [];
const isScalar = (value: unknown) => typeof value !== 'object' || value === null;

function wordsInValue(value: unknown): string[] {
  if (isScalar(value)) return wordsOf(String(value));
  if (Array.isArray(value)) return value.flatMap(wordsInValue);
  return Object.entries(value as object).flatMap(([key, inner]) => [...wordsOf(key), ...wordsInValue(inner)]);
}

/** Those under a repeated key included. */
function wordsInNode({ entries, items, value }: Node): string[] {
  const inEntries = entries?.flatMap(({ key, node }) => [...wordsOf(key), ...wordsInNode(node)]);
  return inEntries ?? items?.flatMap(wordsInNode) ?? wordsInValue(value);
}

/** Several, where the key is repeated. */
function nodesAt(root: Node, path: Path): Node[] {
  return path.reduce(
    (nodes: Node[], step) => {
      const { items, entries = [] } = nodes.at(-1) ?? {};
      if (items) return items.slice(Number(step), Number(step) + 1);
      return entries.filter(({ key }) => key === String(step)).map(({ node }) => node);
    },
    [root],
  );
}

/** What goes must come back elsewhere, unless it is a single value and another word takes its place. */
function dropsValue(changes: readonly Change[], root: Node): boolean {
  const added = new Set(
    changes.flatMap(change => ('value' in change ? wordsInValue([change.path, change.value]) : [])),
  );
  const isMoved = (words: string[]) => words.every(word => added.has(word));
  return changes.some(change => {
    const { path } = change;
    if (change.op === 'insert') return false;
    if (change.op === 'rename') return nodesAt(root, [...path.slice(0, -1), change.key]).length > 0;
    const old = nodesAt(root, path);
    if (change.op !== 'set') {
      // An event that joins its namesake under another spelling is renamed, not dropped.
      const key = old.every(({ items }) => items?.length) ? [] : wordsOf(String(path.at(-1)));
      return !isMoved([...key, ...old.flatMap(wordsInNode)]);
    }
    const words = old.slice(-1).flatMap(wordsInNode);
    const isRespelled =
      isScalar(old.at(-1)?.value) &&
      isScalar(change.value) &&
      wordsInValue(change.value).some(word => !words.includes(word));
    return !isRespelled && !isMoved(words);
  });
}

/** Tells, for a fix that was found in this file, what it drops. */
export function lossIn({ file, facts }: RuleContext): (fix: TextFix) => Risk | undefined {
  const { text, root } = file;
  const { path } = file.source;
  const syntax = syntaxOf(path);
  let found: Span[] | undefined;
  let tried = 0;
  const comments = () => (found ??= commentsIn(text, syntax));
  const hasComment = (span: Span) => comments().some(({ start, end }) => start < span.end && span.start < end);

  function reachOf(change: Change, tree: Node): Span {
    const [node] = nodesAt(tree, change.path).slice(-1);
    if (change.op === 'set' && node && isScalar(node.value) && isScalar(change.value)) return node;
    const { start, end } = nearestNode(tree, change.path.slice(0, -1));
    return { start: lineStart(text, start), end: lineEnd(text, end) };
  }

  function dropsComment(fix: TextFix): boolean {
    tried += syntax === 'json' ? text.length : (root?.end ?? 0);
    if (tried > MOST_TRIED) return true;
    try {
      const after = fixedText(fix, path, text);
      const kept = groupBy(commentsIn(after, syntax), ({ start, end }) => after.slice(start, end));
      return comments().some(({ start, end }) => !kept.get(text.slice(start, end))?.pop());
    } catch (error) {
      // It changes nothing, and whoever applies it is told why.
      if (error instanceof EditRefused) return false;
      throw error;
    }
  }

  return fix => {
    if ('edits' in fix) {
      const script = fix.file === path ? undefined : fix.file;
      if (!script && fix.edits.some(hasComment)) return 'drops-comment';
      const edited = script ? (facts.read(script) ?? '') : text;
      const erases = fix.edits.some(
        edit => wordsOf(edited.slice(edit.start, edit.end)).length > wordsOf(edit.text).length,
      );
      return erases ? 'drops-value' : undefined;
    }
    if (!root) return undefined;
    if (dropsValue(fix.changes, root)) return 'drops-value';
    const isNearComment = fix.changes.some(change => hasComment(reachOf(change, root)));
    return isNearComment && dropsComment(fix) ? 'drops-comment' : undefined;
  };
}
