import type { Node, Span } from '../tree';
import { insertion, lineEnding, lineStart, type Layout, type Member } from './layout';

/** JSON, and YAML in flow style. New text is spaced and indented like its neighbours. */
export function bracketLayout(text: string, isYaml: boolean): Layout {
  const eol = lineEnding(text);
  const unit = /\n([ \t]+)\S/.exec(text)?.[1] ?? '  ';
  const isBlank = /^\s*\{\s*\}\s*$/.test(text);
  const hasLines = !isYaml && (isBlank || text.trim().includes('\n'));
  const space = isYaml || isBlank || /": /.test(text) ? ' ' : '';

  const indentAt = (offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
  const members = ({ entries, items }: Node): Span[] =>
    items ?? entries?.map(({ keySpan, node }) => ({ start: keySpan.start, end: node.end })) ?? [];
  const isSpread = (container: Node): boolean => {
    const [first] = members(container);
    if (first) return text.slice(container.start, first.start).includes('\n');
    return hasLines && (!container.parent || isSpread(container.parent));
  };

  /** On one line where there is no indent. */
  function render(value: unknown, indent: string | undefined): string {
    const lines = JSON.stringify(value, null, indent === undefined ? 1 : unit);
    const json =
      indent === undefined
        ? lines
            .replace(/(,?)\n */g, (_, comma: string) => comma && comma + space)
            .replace(
              /("(?:[^"\\]|\\.)*")(: )?/g,
              (_, string: string, colon?: string) => string + (colon ? `:${space}` : ''),
            )
        : lines.replaceAll('\n', eol + indent);
    return isYaml ? json.replace(/-(?=--)/g, '\\u002d') : json;
  }
  const renderMember = ({ key, value }: Member, indent?: string) =>
    (key === undefined ? '' : `${JSON.stringify(key)}:${space}`) + render(value, indent);

  return {
    members,
    key: name => JSON.stringify(name),
    replace(node, value) {
      const spread = members(node).length > 0 ? isSpread(node) : isSpread(node.parent ?? node);
      return { start: node.start, end: node.end, text: render(value, spread ? indentAt(node.start) : undefined) };
    },
    insert(container, index, member) {
      const all = members(container);
      const spread = isSpread(container);
      const [next, last] = [all[index], all.at(-1)];
      if (!last) {
        const outer = indentAt(container.start);
        const inner = { start: container.start + 1, end: container.end - 1 };
        const added = spread
          ? eol + outer + unit + renderMember(member, outer + unit) + eol + outer
          : renderMember(member);
        return text.slice(inner.start, inner.end).trim() ? insertion(inner.start, added) : { ...inner, text: added };
      }
      const indent = spread ? indentAt((next ?? last).start) : undefined;
      const separator = `,${indent === undefined ? space : eol + indent}`;
      const added = renderMember(member, indent);
      return next ? insertion(next.start, added + separator) : insertion(last.end, separator + added);
    },
    remove(container, index) {
      const all = members(container);
      const [previous, own, next] = [all[index - 1], all[index] as Span, all[index + 1]];
      if (next) return { start: own.start, end: next.start, text: '' };
      return previous
        ? { start: previous.end, end: own.end, text: '' }
        : { start: container.start + 1, end: container.end - 1, text: '' };
    },
  };
}
