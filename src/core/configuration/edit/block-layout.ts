import { stringify } from 'yaml';
import { entryOf, type Node, type Span } from '../tree';
import { insertion, lineEnd, lineEnding, lineStart, type Layout } from './layout';

export const isBlock = (text: string, node: Node): boolean =>
  !!(node.entries ?? node.items) && !'[{*'.includes(text.charAt(node.start));

/** The parser's ranges run on over line breaks and comments. */
export function contentEnd(text: string, node: Node): number {
  const last = isBlock(text, node) ? (node.items?.at(-1) ?? node.entries?.at(-1)?.node) : undefined;
  return last ? contentEnd(text, last) : node.start + text.slice(node.start, node.end).trimEnd().length;
}

/** YAML in block style. With `quoted`, text of several lines is written in double quotes rather than after `|`. */
export function blockLayout(text: string, quoted: boolean): Layout {
  const eol = lineEnding(text);
  const indentSeq = !/^( *)[\w"']+:[ \t]*\r?\n\1- /m.test(text.slice(0, text.indexOf('---', 3)));

  const members = ({ entries, items }: Node): Span[] =>
    (
      items?.map(item => [text.lastIndexOf('-', item.start - 1), item] as const) ??
      entries?.map(({ keySpan, node }) => [keySpan.start, node] as const) ??
      []
    ).map(([start, node]) => ({ start, end: lineEnd(text, contentEnd(text, node)) }));

  const indentAt = (offset: number) => text.slice(lineStart(text, offset), offset).replace(/\S/g, ' ');

  /** Comments that are indented further than a member belong to it. */
  const pastComments = (end: number, indent: string) =>
    end + (new RegExp(`^(\\r?\\n${indent} +#.*)+`).exec(text.slice(end))?.[0].length ?? 0);

  function render(value: unknown, indent: string): string {
    // Claude Code would take three dashes for the end of the frontmatter.
    const hasDashes = JSON.stringify(value).includes('---');
    const options = {
      lineWidth: 0,
      indentSeq,
      aliasDuplicateObjects: false,
      blockQuote: !quoted,
      doubleQuotedAsJSON: true,
      defaultKeyType: 'PLAIN',
    } as const;
    const yaml = stringify(value, { ...options, defaultStringType: hasDashes || quoted ? 'QUOTE_DOUBLE' : 'PLAIN' });
    return yaml
      .replace(/\n$/, '')
      .replace(/-(?=--)/g, '\\x2d')
      .replace(/\n(?=.)/g, `\n${indent}`)
      .replaceAll('\n', eol);
  }

  const replace: Layout['replace'] = (node, value) => {
    const end = contentEnd(text, node);
    const entry = entryOf(node);
    if (!entry) return { start: node.start, end, text: render(value, indentAt(node.start)) };

    const afterColon = text.indexOf(':', entry.keySpan.end) + 1;
    const written = render({ k: value }, indentAt(entry.keySpan.start)).slice(2);
    const firstLine = lineEnd(written, 0);
    if (!isBlock(text, node) && firstLine === written.length && end > node.start)
      return { start: node.start, end, text: written.trimStart() };
    // Comments on the key's line and right below it stay there.
    const comments = isBlock(text, node)
      ? text.slice(afterColon, lineStart(text, node.start)).trimEnd()
      : text.slice(end, lineEnd(text, end));
    return {
      start: afterColon,
      end: lineEnd(text, end),
      text: written.slice(0, firstLine) + comments + written.slice(firstLine),
    };
  };

  return {
    members,
    replace,
    key: name => render(name, ''),
    insert(container, index, { key, value }) {
      const all = members(container);
      const [first, previous] = [all[0] as Span, all[index - 1]];
      const indent = indentAt(first.start);
      const added = render(key === undefined ? [value] : { [key]: value }, indent);
      return previous
        ? insertion(pastComments(previous.end, indent), eol + indent + added)
        : insertion(first.start, added + eol + indent);
    },
    remove(container, index) {
      const all = members(container);
      const [own, next] = [all[index] as Span, all[index + 1]];
      if (all.length === 1) return replace(container, container.items ? [] : {});
      const start = lineStart(text, own.start);
      const sharesLine = text.slice(start, own.start).trim() !== '';
      return sharesLine && next
        ? { start: own.start, end: next.start, text: '' }
        : { start, end: text.indexOf('\n', own.end) + 1, text: '' };
    },
  };
}
