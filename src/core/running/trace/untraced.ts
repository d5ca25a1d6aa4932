// Names what a trace does not show.
import { basename } from 'pathe';
import type { HandlerReport } from '../dry-run/conclusions';
import { recordsOf, type TraceRecord, type UntracedReason } from './records';
import type { Untraced } from './trace';

const REASONS: Record<UntracedReason, string> = {
  language: 'only scripts for bash, sh, Python and Node can be',
  powershell: 'it runs in PowerShell',
  generated: 'it is generated',
  http: 'it runs on a server',
  isolated: 'it was started in a way that loads no tracer',
  conflict: 'it uses the means of tracing itself',
  unreadable: 'its code could not be read',
  limit: 'the trace grew too long',
  failed: 'the tracer failed',
};

const POWERSHELL = /^(?:pwsh|powershell)(?:\.exe)?$/i;
const OTHER_INTERPRETER =
  /^(?:ruby|perl|php|lua|deno|bunx?|zsh|fish|ksh|java|dotnet|Rscript|osascript|cmd)(?:\.exe)?$/i;
const INSTALLED =
  /^\/(?:usr|s?bin|opt|nix)\/|[\\/](?:node_modules|\.?venv)[\\/]|(?:^|[\\/])(?:node|python[\d.]*|(?:ba)?sh|env)(?:\.exe)?$/i;

type Gap = Pick<Untraced, 'what' | 'why'>;

/** The programs that hold some of the hook's logic, as `git` or `jq` does not. */
function programsWithLogic(records: readonly TraceRecord[]): Gap[] {
  const traced = new Set(records.map(record => ('file' in record ? basename(record.file ?? '') : '')));
  return recordsOf(records, 'program').flatMap(({ argv: [program = '', ...args] }): Gap[] => {
    const name = basename(program);
    const script = args.find(arg => /^[^-\s]\S*\.\w+$/.test(basename(arg)));
    const what = script ? basename(script) : name;
    if (POWERSHELL.test(name)) return [{ what, why: 'powershell' }];
    if (OTHER_INTERPRETER.test(name)) return [{ what, why: 'language' }];
    const isOwn = /^\S*[\\/]/.test(program) && !INSTALLED.test(program);
    return isOwn && !traced.has(name) ? [{ what: name, why: 'language' }] : [];
  });
}

export function untracedIn(records: readonly TraceRecord[], { name, type, shell }: HandlerReport): Untraced[] {
  const gaps: Gap[] = [...recordsOf(records, 'untraced'), ...programsWithLogic(records)];
  if (type === 'http') gaps.push({ what: name, why: 'http' });
  else if (POWERSHELL.test(basename(shell ?? ''))) gaps.unshift({ what: name, why: 'powershell' });
  else if (gaps.length === 0 && !records.some(record => 'line' in record || record.kind === 'code'))
    gaps.push({ what: name, why: 'language' });
  return gaps
    .filter(({ why }) => why !== 'generated')
    .filter((gap, index, all) => all.findIndex(({ what }) => what === gap.what) === index)
    .map(({ what, why }) => ({ what, why, text: `${what} was not traced: ${REASONS[why]}.` }));
}
