import type { HandlerReport, Report } from '../core/running/dry-run/report';
import type { Suspect } from '../core/checking/rules/findings-of-hooks';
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
