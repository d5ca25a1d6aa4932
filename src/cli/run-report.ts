import type { Suspect } from '../core/checking/rules/findings-of-hooks';
import type { Measurement } from '../core/history/cost/measurement';
import { mainInput } from '../core/history/outcomes/outcome';
import type { HandlerReport, Report } from '../core/running/dry-run/report';
import type { EventSpec } from '../core/spec/event-spec';
import { isToolEvent } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { plural, shorten } from '../core/wording';
import { shownPath } from './command';
import { styled, type Line } from './output';

export const labelled = (label: string, texts: string[], indent = '') =>
  texts.flatMap(text =>
    text
      .trim()
      .split('\n')
      .map((line, index) => `${indent}${(index === 0 ? label : '').padEnd(14)}${line}`),
  );

/** `input` tells of the sample, where the person did not supply the input. */
export function renderReport(report: Report & { findings: Suspect[] }, project: string, input: string[]): Line[] {
  const { verdict, toClaude, toUser, updatedInput, outputs, handlers, undecided } = report;
  const orNothing = (texts: string[]) => (texts.length > 0 ? texts : ['nothing']);
  return [
    [styled('bold', verdict.sentence)],
    ...[...verdict.reasons.map(reason => reason.text), ...verdict.caveats].map(text => `  ${text}`),
    ...report.findings.map(
      ({ file, line, message, rule }) => `  ${shownPath(file, project)}:${line}: ${message} [${rule}]`,
    ),
    ...(undecided.length > 0 ? ['  Supply one with --answer.'] : []),
    '',
    ...labelled('Input', input),
    ...labelled('Claude sees', orNothing(toClaude)),
    ...labelled('You see', orNothing(toUser)),
    ...labelled('New input', updatedInput ? [JSON.stringify(updatedInput)] : []),
    ...labelled('Also set', Object.keys(outputs).length > 0 ? [JSON.stringify(outputs)] : []),
    ...handlers.flatMap(handler => renderHandler(handler, project)),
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
  };
  return [
    '',
    `${name}  ${facts.filter(Boolean).join(', ')}  (${shownPath(file, project)}:${line})`,
    ...Object.entries(details).flatMap(([label, text]) => (text?.trim() ? labelled(label, [text], '  ') : [])),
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
