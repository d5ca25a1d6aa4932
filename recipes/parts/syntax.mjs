// Splitting a command line. This reads text and runs nothing.

const BASH = {
  blank: /[ \t\r]+|\\\r?\n|#.*/y,
  separator: /&&|\|\||\|&?|\(\)|[;&)\n]/y,
  plain: /[^\s;&|()<>'"`$\\]+|\$/y,
  literal: /'([^']*)'|\$'((?:\\.|[^'\\])*)'/y,
  escape: /\\\r?\n|\\([^])/y,
  escapeInQuotes: /\\\r?\n|\\(["$`\\])/y,
};
const POWERSHELL = {
  blank: /[ \t\r,]+|`\r?\n|<#[^]*?#>|#.*/y,
  separator: /&&|\|\||\(\)|[|;&){}\n]/y,
  plain: /\$\{[^}]*\}|[^\s;&|(){}<>'"`$,]+|\$/y,
  literal: /'([^']*)'|@['"]\r?\n([^]*?)\n['"]@/y,
  escape: /`([^])/y,
  escapeInQuotes: /`([^])/y,
};

/** What PowerShell's `Join-Path a b` gives. The result of any other command is not known. */
export const joinedPath = ([program, ...args] = []) =>
  /^join-path$/i.test(program) ? args.filter(arg => !arg.startsWith('-')).join('/') : '$()';

/**
 * The commands of a line, with their words unquoted. A subshell or a substitution is a list within the list.
 * `input` is a here-document or a here-string, and `from` is the command before a pipe.
 */
export function parse(line, powershell) {
  const syntax = powershell ? POWERSHELL : BASH;
  const blankCommand = from => ({ words: [], reads: [], writes: [], input: '', from });
  let at = 0;
  let documents = [];

  function take(pattern) {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) at = pattern.lastIndex;
    return match;
  }

  /** What the pattern's group holds, or undefined if the pattern does not match here. */
  const inside = pattern => take(pattern)?.slice(1).join('');

  function substitution(list) {
    const backticked = inside(/`([^`]*)`/y);
    if (backticked !== undefined) list.push(parse(backticked, powershell));
    else if (take(/\$\(/y)) list.push(commands(true));
    else return undefined;
    return '$()';
  }

  function expanded(list, isOver) {
    let text = '';
    while (at < line.length && !isOver())
      text += inside(syntax.escapeInQuotes) ?? substitution(list) ?? take(/[^"$`\\\n]+|[^]/y)[0];
    return text;
  }

  function word(list) {
    const quoted = () => (take(/"/y) ? expanded(list, () => take(/"/y)) : undefined);
    const piece = () =>
      inside(syntax.literal) ?? inside(syntax.escape) ?? quoted() ?? substitution(list) ?? take(syntax.plain)?.[0];
    let text;
    for (let next = piece(); next !== undefined; next = piece()) text = (text ?? '') + next;
    return text;
  }

  function redirect(operator, command, list) {
    const start = at;
    const target = word(list) ?? '';
    const expands = !/['"\\]/.test(line.slice(start, at));
    if (operator === '<<<') command.input = target;
    else if (operator.startsWith('<<')) documents.push({ command, last: target, expands });
    else if (operator === '<') command.reads.push(target);
    else if (!/^(\d|-)?$/.test(target)) command.writes.push(target);
  }

  function hereDocument({ command, last, expands }, list) {
    const end = new RegExp(`^[ \\t]*${last.replace(/\W/g, '\\$&')}(?=\\)|$)`, 'm').exec(line.slice(at));
    if (!end) return;
    const endsAt = at + end.index;
    command.input = line.slice(at, endsAt);
    if (expands) expanded(list, () => at >= endsAt);
    at = endsAt + end[0].length;
  }

  /** In PowerShell, brackets after a word hold one argument, or those of a method. */
  function group({ words }, list) {
    const inner = commands(true);
    list.push(inner);
    if (!powershell || words.length === 0) return;
    words.push(...(words.at(-1).includes('::') ? inner.at(-1).words : [joinedPath(inner.at(-1).words)]));
  }

  function commands(nested) {
    const list = [];
    let command = blankCommand();
    while (at < line.length && !(nested && take(/\)/y))) {
      let match;
      if (take(syntax.blank)) continue;
      if (take(/[<>@]?\((?!\))/y)) group(command, list);
      else if ((match = take(/[\d&*]?(<<<|<<-?|<|>[>|&]?)[ \t]*/y))) redirect(match[1], command, list);
      else if ((match = take(syntax.separator))) {
        if (match[0] === '\n') {
          const waiting = documents;
          documents = [];
          for (const document of waiting) hereDocument(document, list);
          if (command.words.length + command.reads.length + command.writes.length === 0) continue;
        }
        list.push(command);
        command = blankCommand(['|', '|&'].includes(match[0]) ? command : undefined);
      } else command.words.push(word(list) ?? line[at++]);
    }
    return [...list, command];
  }

  return commands(false);
}
