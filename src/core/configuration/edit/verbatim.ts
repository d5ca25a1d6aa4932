import { entryOf, type Node, type Span } from '../tree';
import { contentEnd, isBlock } from './block-layout';
import { bracketLayout } from './bracket-layout';
import { applyEdits, type TextEdit, type Verbatim } from './change';
import { insertion, lineEnd, lineStart } from './layout';

const nextLine = (text: string, offset: number) => text.indexOf('\n', offset) + 1 || text.length;
const indentOf = (line: string) => line.search(/\S/);
const DASH = /^([ \t]*)-(?:\s|$)/m;

/** The indentation of the dash that starts an item of a block list. */
function dashIndent(text: string, item: Node): string {
  let start = lineStart(text, item.start);
  const dashAt = () => DASH.exec(text.slice(start, lineEnd(text, start)))?.[1];
  while (start > 0 && dashAt() === undefined) start = lineStart(text, start - 1);
  return dashAt() ?? '';
}

/** Where a list's next item starts, with the comments above it. Blank and deeper lines go with what they follow. */
function border(text: string, list: Node, index: number, indent: string): number {
  const previous = list.items?.[index - 1];
  let at = nextLine(text, previous ? contentEnd(text, previous) : (entryOf(list)?.keySpan.end ?? 0));
  for (; at < text.length; at = nextLine(text, at)) {
    const depth = indentOf(text.slice(at, lineEnd(text, at)));
    if (depth >= 0 && depth <= indent.length) break;
  }
  return at;
}

/** An item's own text. In a block list that is whole lines, so that items can be taken out and put back in any order. */
export function itemSpan(text: string, item: Node): Span {
  const list = item.parent as Node;
  if (!isBlock(text, list)) return { start: item.start, end: item.end };
  const [index, indent] = [list.items?.indexOf(item) ?? 0, dashIndent(text, item)];
  return { start: border(text, list, index, indent), end: border(text, list, index + 1, indent) };
}

/** What stands between two items in brackets, or between an item and a bracket. */
const gapBefore = ({ items = [], start, end }: Node, index: number): Span => ({
  start: items[index - 1]?.end ?? start + 1,
  end: items[index]?.start ?? end - 1,
});

export function verbatimOf(text: string, item: Node): Verbatim {
  const list = item.parent as Node;
  const index = list.items?.indexOf(item) ?? 0;
  const slice = ({ start, end }: Span) => text.slice(start, end);
  const gaps = !isBlock(text, list) && {
    before: slice(gapBefore(list, index)),
    after: slice(gapBefore(list, index + 1)),
  };
  return { text: slice(itemSpan(text, item)), ...gaps };
}

const afterColon = (text: string, list: Node) => text.indexOf(':', entryOf(list)?.keySpan.end) + 1;

/** Takes an item out of a block list, with its comments. */
export function cutLines(text: string, list: Node, item: Node): TextEdit[] {
  const cut = { ...itemSpan(text, item), text: '' };
  return list.items?.length === 1 ? [insertion(afterColon(text, list), ' []'), cut] : [cut];
}

/** Git or an editor may have changed the file's line endings since the text was taken. */
function withEndingsOf(file: string, text: string): string {
  const endings = new Set(file.match(/\r?\n/g));
  return endings.size === 1 ? text.replace(/\r?\n/g, [...endings].join('')) : text;
}

/** Puts an item into a list as it was written. There are no edits where that text cannot go. */
export function paste(text: string, list: Node, index: number, verbatim: Verbatim, isYaml: boolean): TextEdit[] {
  const own = withEndingsOf(text, verbatim.text);
  // Claude Code would take three dashes for the end of the frontmatter.
  if (isYaml && JSON.stringify(verbatim).includes('---')) return [];
  if (own.endsWith('\n')) return isYaml ? pasteLines(text, list, index, own) : [];
  return isBlock(text, list) ? [] : pasteInBrackets(text, list, index, { ...verbatim, text: own }, isYaml);
}

function pasteLines(text: string, list: Node, index: number, lines: string): TextEdit[] {
  const [first] = list.items ?? [];
  const had = DASH.exec(lines)?.[1] ?? '';
  if (!first) {
    const brackets = { start: afterColon(text, list), end: list.end, text: '' };
    return [brackets, insertion(border(text, list, 0, had), lines)];
  }
  if (!isBlock(text, list)) return [];
  const indent = dashIndent(text, first);
  const indented = lines.replace(new RegExp(`^${had}(?=.)`, 'gm'), indent);
  return [insertion(border(text, list, index, indent), indented)];
}

function pasteInBrackets(text: string, list: Node, index: number, verbatim: Verbatim, isYaml: boolean): TextEdit[] {
  // The layout says how it would space a new item, for the sides on which nothing is remembered.
  const mark = '\0';
  const gap = gapBefore(list, index);
  const edit = bracketLayout(text, isYaml).insert(list, index, { value: mark });
  const inGap = { start: edit.start - gap.start, end: edit.end - gap.start, text: edit.text };
  const [before = '', after = ''] = applyEdits(text.slice(gap.start, gap.end), [inGap]).split(JSON.stringify(mark));
  const side = (kept: string | undefined, usual: string) =>
    kept !== undefined && (isYaml || kept.trim() === usual.trim()) ? withEndingsOf(text, kept) : usual;
  return [{ ...gap, text: side(verbatim.before, before) + verbatim.text + side(verbatim.after, after) }];
}
