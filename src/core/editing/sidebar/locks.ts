import { basename } from 'pathe';
import type { HookFile } from '../../configuration/hook-file';

const UNPARSED = ['syntax', 'comment', 'trailing-comma', 'unreadable'];

/** Why Hookwright does not write to a file. */
export function whyLocked(file: HookFile): string | undefined {
  const { source } = file;
  if (source.readOnly) return `${source.scope === 'managed' ? 'Managed settings' : 'Installed plugins'} are read-only.`;
  if (source.isEntry) return "Edit a marketplace's entry in its file.";
  return whyUnparsed(file);
}

export function whyUnparsed({ source, problems, locate }: HookFile): string | undefined {
  const problem = problems.find(({ kind }) => UNPARSED.includes(kind));
  if (problem?.kind === 'unreadable') return `${basename(source.path)} is not rewritten. ${problem.message}`;
  return (
    problem &&
    `${basename(source.path)} does not parse, so it is not rewritten. Line ${locate(problem.span.start).line}: ${problem.message}`
  );
}
