import type { Attempt, HandlerReport, Report } from '../../../core/running/dry-run/report';
import { assemble } from '../../../core/running/trace/assemble';
import { valueAt } from '../../../core/spec/shape';
import { startingFolder } from '../../files/paths';
import { readContent } from '../../files/read-content';
import type { PlannedRun } from '../run-one';
import { watchFiles } from './changed-files';

const textOf = (file: string) => readContent(file)?.text ?? '';

/** Call it before the hooks start, and its result when they have ended. That gives what adds the traces to a report. */
export function watchRun({
  configuration,
  request,
  machine,
}: PlannedRun): (finished: Attempt[]) => (report: Report) => Report {
  const named = valueAt(request.payload, 'tool_input.file_path');
  const files = typeof named === 'string' ? [named] : [];
  const changesSince =
    request.trace === 'lines' ? undefined : watchFiles(startingFolder(configuration.project), files, machine.env);
  return finished => {
    const changed = changesSince?.();
    function withTrace(handler: HandlerReport): HandlerReport {
      const execution = finished.find(({ hook }) => hook.id === handler.id)?.execution;
      const records = execution?.ending !== 'failed' && (handler.type === 'http' ? [] : execution?.records);
      return execution && records
        ? { ...handler, trace: assemble(records, handler, request.payload, textOf) }
        : handler;
    }
    return report => ({ ...report, handlers: report.handlers.map(withTrace), ...changed });
  };
}
