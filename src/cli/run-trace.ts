import { structuredPatch } from 'diff';
import type { Report } from '../core/running/dry-run/report';
import type { FileChange, Part, Place, Trace } from '../core/running/trace/trace';
import { plural, shorten } from '../core/wording';
import { shownPath } from './command';
import { asArgument, labelled, styled, type Line } from './output';

const MOST_ROWS = 20;
const MOST_DIFF_LINES = 40;
/** A diff takes time by the square of this. */
const MOST_EDITS = 2000;

const atMost = (most: number, lines: string[]) =>
  lines.length > most ? [...lines.slice(0, most), `… and ${plural(lines.length - most, 'more line')}`] : lines;

const shownPlace = ({ file, line }: Place, project: string) => `${shownPath(file, project)}:${line}`;

/** For under the verdict. What any hook swallowed comes first, and the hooks that only passed come last. */
export function explanationLines({ handlers }: Report, project: string): Line[] {
  const shown = ({ text, place, code }: Part) => (place ? shownPlace(place, project) : code ? `\`${text}\`` : text);
  const sentences = handlers
    .toSorted((a, b) => Number(a.result === 'ok') - Number(b.result === 'ok'))
    .flatMap(({ trace }) => trace?.explanation ?? []);
  const ofKind = (wanted: string) =>
    sentences.filter(({ kind }) => kind === wanted).map(({ parts }) => `  ${parts.map(shown).join('')}`);
  return [...ofKind('error').map(text => [styled('yellow', text)]), ...ofKind('decision')];
}

/** Such as 1-4, 7. A gap is a line that could have run. */
function ranges(ran: number[], notRun: number[]): string {
  const spans: number[][] = [];
  let isOpen = false;
  for (const line of [...ran, ...notRun].sort((one, other) => one - other)) {
    const hasRun = ran.includes(line);
    if (hasRun && isOpen) spans.at(-1)?.splice(1, 1, line);
    else if (hasRun) spans.push([line]);
    isOpen = hasRun && notRun.length > 0;
  }
  return spans.map(span => span.join('-')).join(', ');
}

export function traceLines({ lines, notRun, programs, addresses, untraced }: Trace, project: string): string[] {
  const inFiles = lines.filter(({ inline }) => !inline);
  const ran = [...new Set(inFiles.map(({ file }) => file))].map(file => {
    const numbers = (places: Place[]) => places.filter(place => place.file === file).map(({ line }) => line);
    return `${shownPath(file, project)}: ${ranges(numbers(inFiles), numbers(notRun))}`;
  });
  const placed = (text: string, place: Place) => `${shorten(text, 120)}  (${shownPlace(place, project)})`;
  const rows = {
    ran,
    started: programs.map(program => placed(program.argv.map(asArgument).join(' '), program)),
    contacted: addresses.map(contact => placed(contact.address, contact)),
    untraced: untraced.map(({ text }) => text),
  };
  return Object.entries(rows).flatMap(([label, texts]) =>
    texts.length > 0 ? labelled(label, [atMost(MOST_ROWS, texts).join('\n')], '  ') : [],
  );
}

function diffOf({ before, after }: FileChange): string[] {
  if (before === undefined || after === undefined) return [];
  const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MOST_EDITS });
  return (patch?.hunks ?? []).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

export const publishedChanges = ({ changes }: Report) =>
  changes?.map(one => ({ path: one.path, change: one.change, diff: diffOf(one).join('\n') || undefined }));

const LABELS = { created: 'Created', modified: 'Changed', deleted: 'Deleted' };

export function changeLines({ changes, unwatched }: Report, project: string): string[] {
  if (!changes) return [];
  const rows = changes
    .slice(0, MOST_ROWS)
    .flatMap(one => [
      `${LABELS[one.change].padEnd(14)}${shownPath(one.path, project)}`,
      ...atMost(MOST_DIFF_LINES, diffOf(one)).map(line => `${' '.repeat(16)}${line}`),
    ]);
  const rest = changes.length - MOST_ROWS;
  return [
    '',
    ...(rows.length > 0 ? rows : ['No file of the project changed.']),
    ...(rest > 0 ? [`… and ${plural(rest, 'more file')}, which --json lists.`] : []),
    ...(unwatched ? [unwatched] : []),
  ];
}
