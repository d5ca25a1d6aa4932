import { mainValue, quote, shorten } from '../../wording';
import type { Report } from '../dry-run/report';
import type { Case } from './case-shape';
import { GAP_CLOSED, judge, type JudgedRun, type Judgement } from './judge';
import type { PlayedStep, Step } from './step';

/** Such as `Bash "npm test"`. */
export function stepLabel({ prompt, tool, stop, event, input }: Step): string {
  const subject = tool === undefined ? (prompt ?? stop) : mainValue(tool, input);
  const kind = tool ?? event ?? (prompt === undefined ? 'stop' : 'prompt');
  return subject ? `${kind} ${quote(shorten(subject.replaceAll('<project>/', ''), 50))}` : kind;
}

/** `index` counts from 0, and people from 1. */
export const stepTitle = (step: Step, index: number): string => `Step ${index + 1}, ${stepLabel(step)}`;

/** The reports of a step's events as one. `blocked` and `permission` speak of the call, the prompt or the stop. */
export function reportOfStep({ events }: PlayedStep): Report | undefined {
  const reports = events.filter(({ opens }) => !opens).map(({ report }) => report);
  const [first] = reports;
  if (!first) return undefined;
  const doubtful = reports.find(({ doubt }) => doubt);
  if (doubtful) return doubtful;
  const guards = reports.filter(({ event }) => event === first.event || event === 'PermissionRequest');
  const telling = reports.find(({ blocked }) => blocked) ?? reports.findLast(({ handlers }) => handlers.some(ran));
  return {
    ...first,
    blocked: guards.some(({ blocked }) => blocked),
    halted: reports.some(({ halted }) => halted),
    updatedInput: guards.findLast(({ updatedInput }) => updatedInput)?.updatedInput ?? null,
    handlers: reports.flatMap(({ handlers }) => handlers),
    messages: reports.flatMap(({ messages }) => messages),
    toClaude: reports.flatMap(({ toClaude }) => toClaude),
    toUser: reports.flatMap(({ toUser }) => toUser),
    verdict: { ...(telling ?? first).verdict, reasons: reports.flatMap(({ verdict }) => verdict.reasons) },
  };
}

const ran = (handler: Report['handlers'][number]) => handler.ran;

const refusalNote = (refused: string) => `Claude Code refuses the call before any hook is asked: ${refused}`;

/** A step that expects nothing fails only when a hook does. */
export function judgeStep({ expect }: Step, played: PlayedStep, shown: JudgedRun['shown']): Judgement {
  const opening = played.events.find(({ opens }) => opens)?.report;
  const opened = opening && judge({ expect: {} }, { report: opening, shown }, { mayBeQuiet: true });
  if (opened && !opened.passed) return { ...opened, message: `At the start of its session: ${opened.message}` };

  const { refused, files } = played;
  const report = reportOfStep(played);
  if (!report) return { passed: !expect, message: 'It does not happen, since a hook has ended the turn before it.' };
  if (refused && expect && expect.fires !== false) return { passed: false, message: refusalNote(refused) };
  return judge({ expect: expect ?? {} }, { report, shown }, { files, mayBeQuiet: !expect });
}

/** A case fails with its first step that does. `steps` have their placeholders filled in, and the case's have not. */
export function judgeSteps(
  { knownGap, steps: written = [] }: Pick<Case, 'knownGap' | 'steps'>,
  steps: Step[],
  played: PlayedStep[],
  shown: JudgedRun['shown'],
): Judgement {
  const notes: string[] = [];
  for (const [index, one] of played.entries()) {
    const judgement = judgeStep(steps[index] ?? {}, one, shown);
    const title = stepTitle(shown(written[index] ?? {}), index);
    if (!judgement.passed) {
      const why = typeof knownGap === 'string' && knownGap ? [`(${knownGap})`] : [];
      const message = [`${title}: ${judgement.message}`, ...notes, ...why].join(' ');
      return { ...judgement, step: index + 1, message, ...(!!knownGap && { passed: true, knownGap: 'open' }) };
    }
    // It may be why a later step fails.
    if (one.refused) notes.push(`${title}: ${refusalNote(one.refused)}`);
  }
  return knownGap ? GAP_CLOSED : { passed: true, message: 'Every step goes as expected.' };
}
