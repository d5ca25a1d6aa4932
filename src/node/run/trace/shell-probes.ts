// Puts the probes of tracers/sh.sh into code for dash. No line moves, so dash's messages stay the same.
import { BUILTINS } from '../../../core/configuration/commands/command-line';
import type { ShellCode, Site } from './shell-sites';

export interface Insertion {
  at: number;
  text: string;
}

export function inserted(text: string, insertions: readonly Insertion[]): string {
  const sorted = insertions.toSorted((one, other) => one.at - other.at);
  const pieces = sorted.map(({ at, text: added }, index) => text.slice(sorted[index - 1]?.at ?? 0, at) + added);
  return pieces.join('') + text.slice(sorted.at(-1)?.at ?? 0);
}

/** `&& :` hands the status on without setting off errexit. */
const RESTORE = '__hw_restore && :; ';

/** Defined on the program's own line, which dash names when it cannot start it. */
const wrapper = (id: string) =>
  `__hw_run() { local __hw_code=0 __hw_errors= __hw_program=${id}; __hw_before "$@"; ` +
  'if __hw_starts_shell "$@"; then __hw_start_shell "$@"; elif [ -n "$__hw_errors" ]; then "$@" 2>|"$__hw_errors"; ' +
  'else "$@"; fi || __hw_code=$?; __hw_after; return "$__hw_code"; }; ';

const valuesOf = (names: string[]) => names.map(name => ` \${${name}+"${name}=$${name}"}`).join('');

/** dash takes `&>`, and `&&` within `[[ ]]`, for the end of a command, so braces around these would change the meaning. */
const splits = ({ node }: Site) =>
  node.type === 'Command'
    ? node.redirects.some(({ operator }) => operator.startsWith('&'))
    : node.type === 'TestCommand';

/**
 * `unit` numbers this code among all that a handler may run. `mayBeFunction` tells the names that cannot be wrapped,
 * and `startsShell` the commands that must be.
 */
export function withProbes(
  { text, sites }: ShellCode,
  unit: number,
  mayBeFunction: (name: string) => boolean,
  startsShell: (site: Site) => boolean,
): string {
  const bare = new Set(sites.filter(site => !!site.statement?.background || splits(site)).map(site => site.statement));
  const insertions = sites.flatMap((site, index): Insertion[] => {
    const { node, name, words, statement } = site;
    if (site.quoted) return [];
    const [id, turn] = [`${unit}.${index}`, `__hw_${unit}_${index}`];
    const probe = `__hw_at "$((${turn}+=1))" ${id}${valuesOf(site.reads)}; `;
    if (statement && bare.has(statement))
      return statement.pos === node.pos || site.negated ? [{ at: statement.pos, text: probe + RESTORE }] : [];
    if (node.type !== 'Command') {
      // Not where it is the whole body of a function, or comes after a pipe.
      return statement?.pos === node.pos ? [{ at: node.pos, text: probe + RESTORE }] : [];
    }

    const done = `__hw_done "$${turn}" ${id}${valuesOf(site.sets)} && :; }`;
    const [first, second] = words;
    if (name === '.' && second && words.length === 2 && node.end === second.end && first?.pos === node.pos)
      return [
        { at: node.pos, text: `{ ${probe}__hw_enter; ${RESTORE}__hw_source ` },
        { at: node.end, text: `; ${RESTORE}. "$__hw_sourced"; __hw_leave && :; }` },
      ];
    if (first && mayBeFunction(name))
      return around(site, `{ ${probe}__hw_enter; ${RESTORE}`, `; __hw_leave && :; ${done}`);
    const isProgram = first && !BUILTINS.has(name) && (/^[\w.+-]+$/.test(name) || name.includes('/'));
    if (isProgram && first.pos === node.pos)
      return around(site, `{ ${probe}${wrapper(id)}${RESTORE}__hw_run `, `; ${done}`);
    if (first && startsShell(site))
      return [...around(site, `{ ${probe}${RESTORE}`, `; ${done}`), { at: first.pos, text: '__hw_start ' }];
    if (/\n|<</.test(site.text)) return around(site, `{ ${probe}${RESTORE}`, `; ${done}`);
    // Once it has had its turns, a command runs as written, at nearly its own speed.
    const asWritten = `case $((${turn}>__hw_turns)) in 1) ${site.text};; *) `;
    return around(site, `${asWritten}{ ${probe}${RESTORE}`, `; ${done};; esac`);
  });
  return inserted(text, insertions);
}

const around = ({ node }: Site, before: string, after: string): Insertion[] => [
  { at: node.pos, text: before },
  { at: node.end, text: after },
];
