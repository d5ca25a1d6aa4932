import type { Suspect } from '../core/checking/rules/findings-of-hooks';
import type { Measurement } from '../core/history/cost/measurement';
import { mainInput } from '../core/history/outcomes/outcome';
import type { Reason } from '../core/running/dry-run/conclusions';
import type { HandlerReport, Report } from '../core/running/dry-run/report';
import type { EventSpec } from '../core/spec/event-spec';
import { isToolEvent } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { plural, shorten } from '../core/wording';
import { shownPath } from './command';
import { labelled, styled, type Line } from './output';
import { changeLines, explanationLines, traceLines } from './run-trace';

/** `input` tells of the sample, where the person did not supply the input. */
export function renderReport(report: Report & { findings: Suspect[] }, project: string, input: string[]): Line[] {
  const { verdict, toClaude, toUser, updatedInput, outputs, handlers, undecided } = report;
  const none = report.proceeds === 'no' && !report.blocked ? 'nothing from a hook' : 'nothing';
  const orNothing = (texts: string[]) => (texts.length > 0 ? texts : [none]);
  // A hook's place is in its own row, further down.
  const placed = ({ text, file, line, rule, guardrail }: Reason) =>
    (rule ?? guardrail) && file ? `${shownPath(file, project)}:${line}: ${text}` : text;
  const traced = explanationLines(report, project);
  const reasons = [...verdict.reasons.map(placed), ...verdict.caveats].map(text => `  ${text}`);
  // A guardrail has no trace, and the other hooks' would bury it.
  const isByGuardrail = verdict.reasons.some(({ guardrail }) => guardrail);
  return [
    [styled('bold', verdict.sentence)],
    ...(isByGuardrail ? [...reasons, ...traced] : [...traced, ...reasons]),
    ...report.findings.map(
      ({ file, line, message, rule }) => `  ${shownPath(file, project)}:${line}: ${message} [${rule}]`,
    ),
    ...(undecided.length > 0 ? ['  Supply one with --answer.'] : []),
    ...(report.unasked && handlers.length > 0 ? ['  To try the hooks all the same, add --anyway.'] : []),
    '',
    ...labelled('Input', input),
    ...labelled('Claude sees', orNothing(toClaude)),
    ...labelled('You see', orNothing(toUser)),
    ...labelled('New input', updatedInput ? [JSON.stringify(updatedInput)] : []),
    ...labelled('Also set', Object.keys(outputs).length > 0 ? [JSON.stringify(outputs)] : []),
    ...handlers.flatMap(handler => renderHandler(handler, project)),
    ...changeLines(report, project),
  ];
}

function renderHandler(handler: HandlerReport, project: string): string[] {
  const { name, result, exitCode, status, durationMs, file, line, stdout, stderr, question, supplied } = handler;
  const facts = [
    result,
    exitCode !== null && `exit ${exitCode}`,
    status && `HTTP ${status}`,
    durationMs !== null && `${durationMs} ms`,
  ];
  const details = {
    why: handler.ran ? '' : handler.why,
    asks: question,
    [supplied ? 'supplied' : 'stdout']: stdout,
    stderr,
    'env file': handler.envFile?.text,
    warning: handler.envFile?.problem,
  };
  return [
    '',
    `${name}  ${facts.filter(Boolean).join(', ')}  (${shownPath(file, project)}:${line})`,
    ...Object.entries(details).flatMap(([label, text]) => (text?.trim() ? labelled(label, [text], '  ') : [])),
    ...(handler.trace ? traceLines(handler.trace, project) : []),
  ];
}

/** What a payload is about, without the fields that every one has. */
export function inputInShort(event: EventSpec, payload: JsonObject): string {
  const tool = String(payload.tool_name);
  if (isToolEvent(event)) return `${tool}: ${mainInput(tool, payload.tool_input)}`;
  const own = Object.entries(payload).filter(([name]) => Object.hasOwn(event.payload, name));
  return shorten(JSON.stringify(Object.fromEntries(own)), 200);
}

export interface Measured {
  runs: number;
  waitMs: number;
  hooks: Measurement[];
}

function lineOf({ name, medianMs, slowestMs, totalMs, failures, contextLength, background }: Measurement): string {
  const facts = [
    `median ${medianMs} ms, slowest ${slowestMs} ms, total ${totalMs} ms`,
    contextLength > 0 && `${plural(contextLength, 'character')} of context a run`,
    failures > 0 && `failed ${plural(failures, 'time')}`,
    background && 'in the background, so it adds no wait',
  ];
  return `  ${name}  ${facts.filter(Boolean).join('; ')}`;
}

export function measuredLines({ runs, waitMs, hooks }: Measured): string[] {
  if (hooks.length === 0) return ['Nothing was measured: no command or HTTP hook fires on this input.'];
  return [`Measured in ${plural(runs, 'run')}: Claude would wait ${waitMs} ms for these hooks.`, ...hooks.map(lineOf)];
}
