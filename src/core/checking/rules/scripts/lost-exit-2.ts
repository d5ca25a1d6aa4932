import type { Place } from '../../code/place';
import { printsBefore } from '../../code/questions';
import type { Barrier, Exit } from '../../code/reading';
import { eachCode, heedsExit2, unlessItLoops } from '../hook-code';
import type { Hit, Rule } from '../rule';

const LOST: Record<Barrier, [how: string, remedy: string]> = {
  pipeline: ['ends only its part of a pipeline', 'Feed it with < <(…) or <<<, or pass the status on with || exit.'],
  subshell: ['ends only a subshell', 'Pass the status on with || exit.'],
  'or-true': ['is swallowed by the || after the command', 'Remove that, or pass 2 on.'],
  'later-command': ['is replaced by the status of a later command', 'Pass the status on with || exit.'],
  'catch-all': ['is caught by an except that takes SystemExit too', 'Write except Exception.'],
  'later-exit': ['is overruled by a later exit, or by one in a trap', 'Remove that one.'],
  unused: ['is only returned, and nothing exits with it', 'Exit with what main returns.'],
};

const keyOf = ({ file, start }: Place) => `${start} ${file.path ?? file.arg}`;

/** The caller wants the code's output. The exit neither depends on the call nor gives Claude a reason. */
const isFailedQuery = (exit: Exit) =>
  exit.captured &&
  !exit.path.conditions.some(({ onInput }) => onInput) &&
  !printsBefore(exit).some(({ stream }) => stream === 'stderr');

export const lostExit2: Rule = {
  id: 'lost-exit-2',
  severity: 'warning',
  description:
    "The code exits with 2, but that is not the exit code which Claude Code gets, so nothing is blocked. This happens in a pipeline or a subshell, before `|| true` or another command, and inside Python's bare `except`.",
  check: eachCode(code => {
    const { exits, prints, reads, units } = code.reading;
    const answers = prints.some(({ stream, form }) => stream === 'stdout' && form === 'json');
    if (!heedsExit2(code) || (!code.event.guard && code.event.exit2 !== 'claude')) return [];
    const firstScript = units.find(({ whole }) => whole.file.path)?.whole.file;
    const arriving = new Set(exits.filter(({ final, handled }) => final || handled).map(({ at }) => keyOf(at)));
    const lost = exits.flatMap((exit): Hit | [] => {
      const { at, code: status, final, handled, barrier, path } = exit;
      // An exit for bad usage or a crash is not meant to block, and one after a JSON answer need not.
      const isVerdict =
        !path.conditions.some(({ kind }) => kind === 'error') &&
        !(answers && path.surely.some(({ form }) => form === 'json'));
      if (status !== 2 || final || handled || !barrier || !isVerdict || arriving.has(keyOf(at))) return [];
      // Where nothing can be blocked, a script may well run a tool of the project and ignore how it ends.
      const isHelper = at.file !== firstScript && !reads.some(({ places }) => places[0]?.file === at.file);
      if ((!code.event.guard || isFailedQuery(exit)) && at.file.path && isHelper) return [];
      const [how, remedy] = LOST[barrier];
      return unlessItLoops(code, code.hit(at, `This exit 2 ${how}, so Claude Code never sees it. ${remedy}`));
    });
    return lost.slice(0, 1);
  }),
};
