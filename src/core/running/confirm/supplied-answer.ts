import type { Hook } from '../../configuration/hook';
import type { RunRequest } from '../dry-run/plan';

/** Lets the session go on, past hooks that are not the ones in question. */
const YES = '{"ok": true, "reason": "No answer was supplied."}';

const promptOf = ({ handler }: Hook) =>
  handler?.type === 'prompt' || handler?.type === 'agent' ? handler.prompt : undefined;

export const lacksAnswer = (hook: Hook, answers: RunRequest['answers']): boolean =>
  promptOf(hook) !== undefined && (answers?.[hook.id] ?? answers?.['*']) === undefined;

/** The answer for whichever prompt or agent hook put this question. A request to the model does not name its hook. */
export function answerTo(question: string, hooks: Hook[], { event, answers }: RunRequest): string {
  if (!question.includes(`"hook_event_name":"${event}"`)) return YES;
  const [asking] = hooks
    .filter(hook => hook.event === event)
    .map(hook => ({ id: hook.id, pieces: promptOf(hook)?.split(/\\?\$(?:ARGUMENTS|\d)/) }))
    .filter(({ pieces }) => pieces?.every(piece => question.includes(piece.trim())))
    .sort((a, b) => String(b.pieces).length - String(a.pieces).length);
  return (asking && answers?.[asking.id]) ?? answers?.['*'] ?? YES;
}
