import { configure, type Configuration } from '../core/config/configuration';
import { parseInput } from '../core/dry-run/payload';
import { isProbeable, PROBED_EVENTS } from '../core/probe/probeable';
import type { Probe, ProbedRow, ProbeProgress } from '../core/probe/result';
import { GROUPS, headline, progressText, shownCall } from '../core/probe/summary';
import { ProjectReader } from '../node/files/project-reader';
import { planProbe } from '../node/probe/plan-probe';
import { runProbe } from '../node/run/gate';
import { namedFile, parseCommand, type Command } from './command';
import { terminalHost } from './host';
import { printJson, printLines, showStatus } from './output';
import { readInput } from './run';

const OPTIONS = {
  input: { type: 'string' },
  with: { type: 'string', multiple: true },
  event: { type: 'string' },
  strict: { type: 'boolean' },
} as const;

export const probe: Command = {
  usage: 'probe',
  summary: 'Look for calls that get past your guards, and harmless ones that they block. The hooks really run',
  help: [
    '--input <file or ->  JSON of a call that is blocked or approved. Without it, common hazards are tried',
    '--with <file>        Add the hooks of a skill, an agent or an uninstalled plugin (repeatable)',
    '--event <name>       PreToolUse or PermissionRequest',
    '--strict             Exit 1 if a problem is found',
  ],
  async run(args) {
    const { values, project, json } = parseCommand(args, OPTIONS);
    const input =
      values.input === undefined ? undefined : parseInput(await readInput(values.input, project, process.stdin));
    const joining = (values.with ?? []).map(name => namedFile(name, project));
    const host = terminalHost();
    const configuration = configure(project, new ProjectReader(host.machine).files(project, { also: joining }));
    const named = values.event ?? input?.hook_event_name;
    const guarded = guardedEvents(configuration, joining);
    const event = typeof named === 'string' ? named : (guarded[0] ?? 'PreToolUse');

    const plan = planProbe({ configuration, event, input, with: joining }, host.machine);
    const onProgress = (progress: ProbeProgress) => showStatus(progressText(progress));
    const result = await runProbe(plan, host, onProgress).finally(() => showStatus(''));
    for (const other of guarded.filter(name => name !== event))
      result.notes.push(`The hooks on ${other} took no part. Probe them with --event ${other}.`);

    if (json) printJson({ headline: headline(result), ...result });
    else printLines(render(result, project));
    if (result.cancelled) return 130;
    return values.strict && result.rows.some(({ problem }) => problem) ? 1 : 0;
  },
};

function guardedEvents({ hooks }: Configuration, joining: string[]): string[] {
  const guards = hooks.filter(
    hook => isProbeable(hook) && (!hook.source.condition || joining.includes(hook.source.path)),
  );
  return PROBED_EVENTS.filter(name => guards.some(({ event }) => event === name));
}

function render(result: Probe, project: string): string[] {
  const { rows, notCovered, notes } = result;
  const line = (row: Probe['notCovered'][number]) => `  ${shownCall(row, project).padEnd(56)}  ${row.label}`;
  const withNotes = (row: ProbedRow) => [line(row), ...row.notes.map(note => `      ${note}`)];
  const groups = GROUPS.flatMap(({ problem, title }) => {
    const own = rows.filter(row => row.problem === problem);
    return own.length > 0 ? ['', `${title} (${own.length})`, ...(problem ? own.flatMap(withNotes) : [])] : [];
  });
  const uncovered = notCovered.length > 0 ? ['', `Not covered, which is no fault (${notCovered.length})`] : [];
  return [headline(result), ...notes.map(note => `  ${note}`), ...groups, ...uncovered, ...notCovered.map(line)];
}
