// What a test guards, read from the layout of the code, which is alike in all three languages.
import { stepsOf, type Step, type StepOf } from './steps';

export interface Branch {
  /** The code under the test ran. */
  taken: boolean;
  /** That code objects, or leaves without a word, or does something else. `return 0` is yes in a shell function. */
  does: 'objects' | 'leaves' | 'returns0' | 'other';
  /** The numbers of its lines. */
  lines: number[];
}

const LONGEST_BRANCH = 40;
/** An early return may log first. */
const LONGEST_LEAVING = 4;
const OBJECTS = /\bexit(?:\s+|\s*\(\s*|Code\s*=\s*)2|\b(?:deny|denied|block|blocked)\b|["']ask["']|\breturn\s+true/i;
const LEAVES =
  /\bexit(?:\s*\(\s*0?\s*\)|\s+0|\s*(?:;|$))|\bcontinue\b|\breturn(?:\s*(?:;|$)|\s+(?:false|none|null|\[\]|\{\}))/im;
/** The rest of a long condition, or what opens its block. */
const GOES_ON = /^\s*(?:[)\]{]|then\b)/;

export const indentOf = (line: string) => line.search(/\S/);

function linesUnder({ text, line, source }: Step): number[] {
  const lines: number[] = [];
  for (const [index, next] of text.slice(line, line + LONGEST_BRANCH).entries()) {
    if (/^\s*(?:$|#|\/\/)/.test(next)) continue;
    if (indentOf(next) > indentOf(source)) lines.push(line + index + 1);
    else if (GOES_ON.test(next)) lines.length = 0;
    else break;
  }
  return lines;
}

/** `later` are the next few steps. */
export function branchOf(step: StepOf<'line'>, later: readonly Step[]): Branch {
  const lines = linesUnder(step);
  const code = lines.length > 0 ? lines.map(line => step.text[line - 1]).join('\n') : step.source;
  const isShort = lines.length <= LONGEST_LEAVING;
  const does = OBJECTS.test(code)
    ? 'objects'
    : isShort && LEAVES.test(code)
      ? 'leaves'
      : isShort && /\breturn\s+0/.test(code)
        ? 'returns0'
        : 'other';
  const holds = !!step.test?.holds;
  if (lines.length === 0) {
    const runsOnFailure = /\|\|\s*\{?\s*(?:exit|return|continue|echo)\b/.test(code);
    return { taken: runsOnFailure ? !holds : holds, does, lines };
  }
  const next = stepsOf(later, 'line').find(({ text, line }) => text === step.text && line !== step.line);
  return { taken: !!next && lines.includes(next.line), does, lines };
}

/** It lies in an `except` or a `catch`. */
export function handlesError({ text, line, source }: Step): boolean {
  const opener = text.slice(0, line - 1).findLast(above => above.trim() && indentOf(above) < indentOf(source));
  return [source, opener ?? ''].some(code => /^\s*except\b|\bcatch\s*[({]/.test(code));
}

const DEFINITION =
  /\b(?:def|function)\s+(\w+)|^\s*(\w+)\s*\(\)\s*\{?\s*$|\b(\w+)\s*=\s*(?:async\s*)?(?:\([^()]*\)|\w+)\s*=>/;

/** The functions that the hook's own code defines. */
export function ownFunctions(steps: readonly Step[]): Set<string> {
  const lines = [...new Set(steps.map(({ text }) => text))].flat();
  return new Set(lines.flatMap(line => DEFINITION.exec(line.slice(0, 200))?.slice(1).find(Boolean) ?? []));
}
