// The edit that sends a call of Python's `print` to stderr.
import type { TextEdit } from '../../../configuration/edit/change';
import { isWithin, textAt, type Place, type Unit } from '../place';
import type { CodeEdit } from '../reading';

const STRING_OR_COMMENT = /("""|'''|"|')(?:\\[^]|(?!\1)[^\\])*\1|#.*/g;
const IMPORTS_SYS = /(^|; *)import ([\w.]+( as \w+)?, *)*sys\b(?! as)/m;

const BLANK_OR_COMMENT = /[ \t]*(#.*)?\r?\n/;
const DOCSTRING = /[ru]?("""[^]*?"""|'''[^]*?'''|".*"|'.*').*\r?\n/;
const FUTURE_IMPORT = /from __future__ import (\([^)]*\))?.*\r?\n/;
/** The lines that must stay above an import. */
const HEADER = new RegExp(`^(${[BLANK_OR_COMMENT, DOCSTRING, FUTURE_IMPORT].map(line => line.source).join('|')})*`);

/** Undefined where the code is quoted, since a line added there could break the command around it. */
function importOfSys({ text, whole }: Unit): TextEdit | undefined {
  if (!whole.file.path || textAt(whole) !== text) return undefined;
  const start = whole.start + (HEADER.exec(text)?.[0].length ?? 0);
  return { start, end: start, text: `import sys${text.includes('\r\n') ? '\r\n' : '\n'}` };
}

function fileArgument(call: Place): CodeEdit {
  const withoutComments = textAt(call).replace(STRING_OR_COMMENT, (found, mark) =>
    mark ? found : ' '.repeat(found.length),
  );
  const code = withoutComments.slice(0, -1).trimEnd();
  const text = code.endsWith(',') ? ' file=sys.stderr,' : `${code.endsWith('(') ? '' : ', '}file=sys.stderr`;
  return { ...call, start: call.start + code.length, end: call.start + code.length, text };
}

export function printToStderr(call: Place, units: readonly Unit[]): CodeEdit | undefined {
  const unit = units.findLast(({ language, whole }) => language === 'python' && isWithin(call, whole));
  if (!unit) return undefined;
  if (IMPORTS_SYS.test(textAt({ ...unit.whole, end: call.start }))) return fileArgument(call);
  const needed = importOfSys(unit);
  return needed && { ...fileArgument(call), import: needed };
}
