import { frontmatterSpan, parseFrontmatter, withLineFeeds } from '../../../configuration/parse-frontmatter';
import type { Hit, Rule } from '../rule';

/** Claude Code wants a line feed after the first fence, whatever ends the other lines. */
function carriageReturns(text: string): Hit[] {
  if (!text.includes('\r') || !parseFrontmatter(withLineFeeds(text)).root) return [];
  const edits = Array.from(text.matchAll(/\r(?!\n)/g), ({ index }) => ({ start: index, end: index + 1, text: '\n' }));
  return [
    {
      span: { start: 0, end: 3 },
      message:
        'This line ends in a carriage return (CR) alone, so Claude Code finds no frontmatter and reads none of these hooks. Save the file with LF.',
      fix: { title: 'Convert the line ends to LF', safe: true, edits },
    },
  ];
}

export const frontmatterFence: Rule = {
  id: 'frontmatter-fence',
  severity: 'error',
  description:
    'Claude Code misses the hooks in the frontmatter of a skill, a command or an agent, because it does not find the `---` lines where you meant them. Either something comes before the first `---`, that line ends in a carriage return (CR) alone, or a value contains `---`, which ends the frontmatter early. The fix removes blank lines at the top, or converts the line ends.',
  fixes: 'safe',
  check({ file: { source, text } }) {
    if (source.format !== 'frontmatter') return [];
    const blank = text.length - text.trimStart().length;
    const read = frontmatterSpan(text.slice(blank));
    if (!read) return carriageReturns(text);
    const cut = blank + read.end;
    const fence = text.indexOf('\n---', cut - 1);
    if (!/^hooks:/m.test(text.slice(blank, Math.max(fence, cut)))) return [];
    if (blank > 0) {
      const fix = { title: 'Remove the blank start', safe: true, edits: [{ start: 0, end: blank, text: '' }] };
      return [
        {
          span: { start: blank, end: blank + 3 },
          message:
            'Frontmatter must start the file, so Claude Code reads none of these hooks. Remove what comes before it.',
          fix,
        },
      ];
    }
    const losesHooks =
      fence > cut && (/^hooks:/m.test(text.slice(cut, fence)) || /\nhooks:(?![^]*\n\S)/.test(text.slice(0, cut)));
    return losesHooks
      ? [
          {
            span: { start: cut, end: cut + 3 },
            message:
              'Claude Code ends the frontmatter at this "---", so the hooks after it are lost. Write it another way.',
          },
        ]
      : [];
  },
};
