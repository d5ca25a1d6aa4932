// The text that inline code puts into a file, and the text that it takes out.
import { decoded, namedIn } from '../shell/inline-code';

const STRING_OR_PUNCTUATION = /'([^']*)'|(?<![\w.])([\w.]*)[([{]|[)\]},]/g;
const REPLACES = /(^re\.subn?|gsub|replace|replaceAll)$/;
const SEARCHES =
  /(^|\.)(count|r?find|findall|finditer|r?index|indexOf|includes|(starts|ends)with|search|match\w*|test|split|compile|RegExp)$/i;
const REPORTS = /^(print|console\.\w+|(sys|process)\.(exit|std(out|err)\.write))$/;
const COMPLAINT = /^[ \t]*(assert|raise|throw)\b[^;\n]*/gm;
const [COMPARED_BEFORE, COMPARED_AFTER] = [/[=!]= ?$/, /^ ?((not )?in\b|[=!]=)/];

const unescaped = (text: string) =>
  text.replace(/\\([nt]|\W)/g, (_, mark: string) => (mark === 'n' ? '\n' : mark === 't' ? '\t' : mark));

/** Where code writes several files, each statement is taken to be about those that were named last. */
export function partAbout(file: string, files: string[], code: string): string {
  let current = files;
  const isAbout = (statement: string) => {
    const named = namedIn(statement, [/'([^']*)'/g]).filter(string => files.includes(string));
    if (named.length > 0) current = named;
    return current.includes(file);
  };
  return (code.match(/(?:'[^']*'|[^;\n])+/g) ?? []).filter(isAbout).join('\n');
}

type Use = 'replaced' | 'mentioned' | 'written';

/** Of the strings in a call's first argument, and in its others. */
function usesIn(call: string, outer: Use): { now: Use; later: Use } {
  if (outer !== 'written') return { now: outer, later: outer };
  if (SEARCHES.test(call) || REPORTS.test(call)) return { now: 'mentioned', later: 'mentioned' };
  return { now: REPLACES.test(call) ? 'replaced' : 'written', later: 'written' };
}

/** Any string may be written, unless it is replaced, searched for or printed. `whole` is from `codeOf`. */
export function textsOfCode(whole: string, saved: string): { before: string; after: string } {
  const code = whole.replace(COMPLAINT, '');
  const texts: Record<Use, string> = { replaced: '', mentioned: '', written: '' };
  const openCalls: { now: Use; later: Use }[] = [];
  for (const { 0: piece, 1: string, 2: name, index } of code.matchAll(STRING_OR_PUNCTUATION)) {
    const call = openCalls.at(-1) ?? { now: 'written', later: 'written' };
    if (name !== undefined) openCalls.push(usesIn(name, call.now));
    else if (piece === ',') call.now = call.later;
    else if (string === undefined) openCalls.pop();
    else {
      const text = unescaped(decoded(string));
      const [left, right] = [code.slice(0, index).slice(-3), code.slice(index + piece.length)];
      if (COMPARED_BEFORE.test(left) || COMPARED_AFTER.test(right)) continue;
      // A script's own function, or its list of pairs, has the old text before the new one.
      const isOldOfPair = call.now === 'written' && /^,\s*'/.test(right) && saved.includes(text);
      texts[isOldOfPair ? 'replaced' : call.now] += `${text}\n`;
    }
  }
  return { before: texts.replaced, after: texts.written };
}
