import type { Configuration } from '../../configuration/configuration';
import { hookName, type Hook } from '../../configuration/hook';
import { isWindowsPath } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { MOST_STOP_BLOCKS } from '../../spec/events';
import { isShellTool } from '../../spec/tools';
import { all, plural } from '../../wording';
import { wakesAfterStop, type Conclusions } from './conclusions';
import type { Effect, Objection } from './effect';
import { isFailure } from './failure';
import type { Plan } from './plan';
import { uncheckedResult } from './tool-result';

export type VerdictKind =
  /** On purpose. */
  | 'blocked'
  /** Blocked, but only because a hook failed. */
  | 'crashed'
  | 'halted'
  | 'asks'
  | 'feedback'
  | 'passed'
  /** The action goes ahead, and a hook failed or was kept from running. */
  | 'missed'
  | 'undecided';

export interface Verdict {
  kind: VerdictKind;
  sentence: string;
  /** What led to it, each with the place to look. */
  reasons: { text: string; file?: string; line?: number }[];
  /** What it assumes or leaves out. */
  caveats: string[];
}

interface Grounds {
  objections: Objection[];
  effects: Map<Hook, Effect>;
  plan: Plan;
  configuration: Configuration;
  alone: boolean;
}

export const SUPPLIED_ANSWER = 'This rests on a supplied answer. No model or MCP tool was asked.';

export function verdictFor(event: EventSpec, conclusions: Conclusions, grounds: Grounds): Verdict {
  const [kind, sentence] = headline(event, conclusions, grounds);
  const conditions = conditionsOf(kind, grounds);
  const condition = conditions.length > 0 ? ` This holds only ${all(conditions)}.` : '';
  const isCommand = isShellTool(String(conclusions.payload.tool_name));
  return {
    kind,
    sentence: (isCommand ? sentence.replace('the tool call', 'the command') : sentence) + condition,
    reasons: reasons(event, conclusions, grounds),
    caveats: caveats(event, conclusions, grounds),
  };
}

const objectorsIn = ({ effects, objections }: Grounds) =>
  [...effects].filter(([, { objection }]) => objection && objections.includes(objection));

/** What must have happened for the hooks to apply. A block by a hook that always applies needs none of it. */
function conditionsOf(kind: VerdictKind, grounds: Grounds): string[] {
  if (kind === 'blocked' && objectorsIn(grounds).some(([hook]) => !hook.source.condition)) return [];
  return [...new Set(grounds.plan.steps.flatMap(({ hook, skipped }) => (!skipped && hook.source.condition) || []))];
}

function headline({ guard, name }: EventSpec, conclusions: Conclusions, grounds: Grounds): [VerdictKind, string] {
  const { blocked, halted, permission, undecided, others, toClaude, updatedInput } = conclusions;
  const counted = conclusions.handlers.filter(handler => handler.counts);
  const accidental = grounds.objections.length > 0 && grounds.objections.every(({ by }) => by === 'failure');

  if (counted.some(({ result }) => result === 'cancelled')) return ['undecided', 'Cancelled: there is no verdict.'];
  if (permission === 'defer') return ['halted', 'Deferred: under claude -p, the turn would end before the tool runs.'];
  if (blocked && guard) {
    const andEnds = halted && !guard.endsTurn ? ", and Claude's turn would end" : '';
    return accidental
      ? ['crashed', `A hook failed, and that blocks: ${guard.blocked}${andEnds}.`]
      : ['blocked', `Blocked: ${guard.blocked}${andEnds}.`];
  }
  if (undecided.length > 0)
    return [
      'undecided',
      `Depends on the answer of ${undecided.length === 1 ? 'a hook' : plural(undecided.length, 'hook')} that a dry run does not ask.`,
    ];
  if (!grounds.alone && grounds.configuration.ignoredFiles.some(file => !file.certain))
    return ['undecided', 'Cannot tell: a file that may hold hooks could not be read.'];
  if (halted) return ['halted', `Claude's turn would end${guard ? `, and ${guard.allowed}` : ''}.`];
  if (wakesAfterStop(conclusions)) return ['feedback', 'Claude would stop, and then be woken to keep working.'];
  if (permission === 'ask')
    return ['asks', 'You would be asked first. Under claude -p, where nobody can answer, it is refused.'];

  const failed = counted.some(isFailure);
  const missed = failed || counted.length === 0 || counted.some(({ notes }) => notes.length > 0);
  const kind = missed ? 'missed' : 'passed';
  const rewritten = updatedInput ? ', with rewritten input' : '';
  if (guard && others > 0)
    return [
      kind,
      `Not blocked by this hook: ${permission === 'allow' ? 'it allows the action' : guard.allowed}${rewritten}, unless another hook blocks.`,
    ];
  if (permission === 'allow') return [kind, `Allowed: it would go ahead without asking you${rewritten}.`];
  if (conclusions.outputs.action === 'accept')
    return [kind, "Answered: the server would get the hook's answer in place of yours."];
  if (guard) return [kind, `Not blocked: ${guard.allowed}${rewritten}.`];
  if (counted.length === 0)
    return ['missed', `${grounds.alone ? 'This hook would not' : 'No hook would'} run on this ${name}.`];
  if (conclusions.outputs.retry) return ['feedback', 'Claude would be told that it may try the call once more.'];
  if (conclusions.outputs.displayContent !== undefined)
    return [kind, "You would see the hook's text in place of Claude's."];
  if (toClaude.length > 0 && accidental) return ['crashed', 'A hook failed, and Claude would read its error.'];
  if (conclusions.outputs.updatedToolOutput !== undefined)
    return ['feedback', "Claude would read the hook's result in place of the tool's."];
  if (toClaude.length > 0)
    return [
      'feedback',
      grounds.objections.length > 0
        ? 'Feedback: Claude would read the objection. Nothing is undone.'
        : 'Claude would get added context.',
    ];
  return [
    kind,
    failed
      ? 'A hook failed, and Claude Code would carry on.'
      : 'Done: Claude Code would carry on, and tell Claude nothing.',
  ];
}

function reasons(event: EventSpec, { handlers }: Conclusions, grounds: Grounds): Verdict['reasons'] {
  const { objections, configuration, alone } = grounds;
  const counted = handlers.filter(handler => handler.counts);
  const objectors = objectorsIn(grounds);
  const decisive = objectors.flatMap(([hook, { objection }]) => {
    const how = objection?.by === 'exit 2' ? 'exited 2' : objection?.by === 'answer' ? 'answered no' : undefined;
    const closed = hook.written.onFailure === 'block' && 'failed, and has "onFailure": "block"';
    return (how ?? closed)
      ? { text: `${hookName(hook)} ${how ?? closed}.`, file: hook.source.path, line: hook.line }
      : [];
  });
  const ownerless = objections.filter(objection => !objectors.some(([, effect]) => effect.objection === objection));
  const ignored = alone
    ? []
    : configuration.ignoredFiles.filter(
        ({ source }) => !source.condition || handlers.some(({ file }) => file === source.path),
      );
  const skipped =
    counted.length === 0 || alone
      ? handlers.filter(({ counts, why }) => !counts && !ignored.some(file => file.why === why))
      : [];
  return [
    ...ignored.map(({ source, why, line }) => ({ text: why, file: source.path, line })),
    ...decisive,
    ...ownerless.map(({ message }) => ({ text: message })),
    ...counted.flatMap(({ notes, file, line, crashedAt }) =>
      notes.map((text, index) => ({ text, file, line, ...(index === 0 && crashedAt) })),
    ),
    ...skipped.slice(0, 3).map(({ name, why, file, line }) => ({
      text: `${name} does not run. ${why}`,
      file,
      line: configuration.ignoredFiles.find(ignoredFile => ignoredFile.why === why)?.line ?? line,
    })),
    ...(handlers.length + ignored.length === 0 ? [{ text: `No hook is set up for ${event.name}.` }] : []),
  ];
}

function caveats(
  event: EventSpec,
  { handlers, blocked, payload, outputs, others }: Conclusions,
  grounds: Grounds,
): string[] {
  const { plan, configuration } = grounds;
  const counted = handlers.filter(handler => handler.counts);
  return [
    counted.some(({ supplied }) => supplied) && SUPPLIED_ANSWER,
    event.loops &&
      blocked &&
      payload.stop_hook_active === true &&
      `This is the second pass, and it blocks again. A hook that always does costs ${MOST_STOP_BLOCKS.word} more turns before Claude Code gives up.`,
    plan.steps.find(step => step.assumes)?.assumes,
    uncheckedResult(outputs, payload),
    others > 0 && `${plural(others, 'other hook')} would also fire on this input.`,
    !event.recorded && `For ${event.name}, this rests on Claude Code's documentation, not on recorded runs.`,
    isWindowsPath(configuration.project) &&
      counted.some(({ type }) => type === 'command') &&
      "On Windows, how hooks are started rests on Claude Code's documentation, not on recorded runs.",
  ].filter(text => typeof text === 'string');
}
