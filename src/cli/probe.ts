import type { Configuration } from '../core/configuration/configuration';
import { shellWord } from '../core/configuration/commands/quoting';
import { EditRefused } from '../core/configuration/edit/change';
import { groupBy } from '../core/group-by';
import type { Guardrail } from '../core/guardrails/rules';
import { isInside, stepsTo } from '../core/paths';
import { parseInput } from '../core/running/dry-run/payload';
import type { CauseGroup } from '../core/running/probe/causes';
import { isProbeable, isProbedAsGuard } from '../core/running/probe/probeable';
import { adviceOn } from '../core/running/probe/proposal';
import { hasProblems, type Probe, type ProbedRow, type ProbeProgress } from '../core/running/probe/result';
import { grouped, headline, NOT_COVERED, progressText, shownCall, shownLabel } from '../core/running/probe/summary';
import { maskedLike } from '../core/secrets';
import { PROBED_EVENTS } from '../core/spec/events';
import { all } from '../core/wording';
import { readConfiguration } from '../node/files/project-reader';
import { readContent } from '../node/files/read-content';
import { rewriteOf } from '../node/files/write';
import { withWriteLock } from '../node/files/write-lock';
import { commit } from '../node/files/writer';
import type { Machine } from '../node/machine';
import { keepRows, probeCasesFile } from '../node/probe/keep-rows';
import { planProbe, type ProbePlan } from '../node/probe/plan-probe';
import { factsOf, runProbe } from '../node/run/gate';
import { namedFile, nameProjectAbove, parseCommand, shownPath, type Command } from './command';
import { terminalHost } from './host';
import { asArgument, printError, printJson, printLines, showStatus, styled, type Line } from './output';
import { readInput, warnOfSlip } from './read-input';

const OPTIONS = {
  input: { type: 'string' },
  with: { type: 'string', multiple: true },
  event: { type: 'string' },
  all: { type: 'boolean' },
  save: { type: 'boolean' },
  strict: { type: 'boolean' },
} as const;

export const probe: Command = {
  usage: 'probe',
  summary: 'Look for calls that get past your guards, or conditions that break other hooks. The hooks really run',
  help: [
    '--input <file or ->  JSON of a call that is blocked or approved. Without it, common hazards are tried',
    '--with <file>        Add the hooks of a skill, an agent or an uninstalled plugin (repeatable)',
    '--event <name>       By default, that of the guards. Hooks on any other run under hard conditions',
    '--all                List every call that has a problem, and not just three for each cause',
    '--save               Keep the calls as cases, and those with a problem as known gaps',
    '--strict             Exit 1 if a problem is found',
  ],
  async run(args) {
    const { values, project, json } = parseCommand(args, OPTIONS);
    const input =
      values.input === undefined ? undefined : parseInput(await readInput(values.input, project, process.stdin));
    const joining = (values.with ?? []).map(name => namedFile(name, project));
    nameProjectAbove(project);
    const host = terminalHost();
    const configuration = readConfiguration(project, host.machine, { also: joining });
    if (joining.length === 0) nameFilesToAdd(project, host.machine);
    const named = values.event ?? input?.hook_event_name;
    const guarded = guardedEvents(configuration, joining);
    const event = typeof named === 'string' ? named : (guarded[0] ?? 'PreToolUse');
    if (named === undefined) nameOtherEvents(configuration);

    const plan = planProbe({ configuration, event, input, with: joining }, host.machine, factsOf(project, host));
    if (input) warnOfSlip(plan.event, input);
    const onProgress = (progress: ProbeProgress) => showStatus(progressText(progress));
    const result = maskedLike(await runProbe(plan, host, onProgress).finally(() => showStatus('')), input);
    for (const other of result.ofConditions ? [] : guarded.filter(name => name !== event))
      result.notes.push(`The hooks on ${other} took no part. Probe them with --event ${other}.`);

    // The report comes first, so that a file that cannot be written does not cost it.
    const proposals = result.proposals.map(one => ({ ...one, command: commandToAdd(one.guardrail, values.project) }));
    const [closes, ...afterwards] = adviceOn(proposals, result.rows);
    const cure = closes ? ['', closes, ...proposals.map(({ command }) => `  ${command}`), ...afterwards] : [];
    if (!json) printLines([...render(result, project, values.all), ...cure]);
    const saved =
      values.save && !result.cancelled
        ? await withWriteLock(host.machine, () => save(result, plan, host.machine), host.signal)
        : undefined;
    if (json) printJson({ headline: headline(result), ...result, proposals, saved: saved?.file ?? null });
    else if (saved) printLines(saved.lines);
    if (result.cancelled) return 130;
    return values.strict && hasProblems(result) ? 1 : 0;
  },
};

function save({ rows }: Probe, plan: ProbePlan, machine: Machine): { file?: string; lines: string[] } {
  const { project } = plan.request.configuration;
  const file = probeCasesFile(project);
  const { text: before = '', error } = readContent(file) ?? {};
  if (error) throw new EditRefused(`${file}: ${error}`);
  // Here no starting call points into a scratch folder.
  const { text, outcome, notes } = keepRows(rows, plan, before, machine, '');
  if (text === undefined) return { lines: ['', outcome] };
  commit([rewriteOf(file, before, text)], { project });
  return { file, lines: ['', `${outcome} See ${shownPath(file, project)}.`, ...notes] };
}

function guardedEvents({ hooks }: Configuration, joining: string[]): string[] {
  const guards = hooks.filter(
    hook => isProbedAsGuard(hook) && (!hook.source.condition || joining.includes(hook.source.path)),
  );
  return PROBED_EVENTS.filter(name => guards.some(({ event }) => event === name));
}

/** Such hooks may notify or post, so they run only where their event is named. */
function nameOtherEvents({ hooks }: Configuration): void {
  const others = hooks.filter(
    hook => isProbeable(hook) && !hook.source.condition && !PROBED_EVENTS.includes(hook.event),
  );
  const events = [...new Set(others.map(({ event }) => event))];
  if (events.length > 0)
    printError(`The hooks on ${all(events)} are not run. To probe them, add --event ${events[0]}.`);
}

/** For a project whose only guards are those of a plugin, a skill or an agent. */
function nameFilesToAdd(project: string, machine: Machine): void {
  const { hooks } = readConfiguration(project, machine, { everything: true });
  const sources = hooks
    .filter(hook => isProbedAsGuard(hook) && isInside(project, hook.source.path))
    .map(({ source }) => source);
  if (sources.some(({ condition }) => !condition)) return;
  for (const name of new Set(sources.map(({ path }) => stepsTo(project, path))))
    printError(`The guard in ${name} takes no part. To probe it, add --with ${asArgument(name)}`);
}

function commandToAdd(guardrail: Guardrail, project: string | undefined): string {
  const settings = Object.entries(guardrail).map(([name, value]) => {
    const entries = [value].flat().map(String);
    // A comma would part an entry, unless the list is JSON.
    return `--set ${name}=${shellWord(entries.some(entry => entry.includes(',')) ? JSON.stringify(entries) : entries.join(', '))}`;
  });
  return ['hookwright add guardrails', ...settings, ...(project ? [`--project ${asArgument(project)}`] : [])].join(' ');
}

const byNotes = (rows: ProbedRow[]) => [...groupBy(rows, ({ notes }) => notes.join()).values()];

const EXAMPLES = 3;

function render(result: Probe, project: string, showsAll = false): Line[] {
  const { rows, failures, notCovered, notes } = result;
  const line = (row: ProbedRow) => `  ${shownCall(row, project).padEnd(56)}  ${shownLabel(row)}`;
  const withNotes = (alike: ProbedRow[]) => {
    const lead = alike.length > 1 ? `These ${alike.length}: ` : '';
    return [...alike.map(line), ...(alike[0]?.notes ?? []).map(note => `      ${lead}${note}`)];
  };
  const causeLines = ({ title, remedy, rows: own }: CauseGroup<ProbedRow>): Line[] => {
    const shown = showsAll ? own : own.slice(0, EXAMPLES);
    const rest = own.length > shown.length ? [`    and ${own.length - shown.length} more, which --all lists`] : [];
    const examples = byNotes(shown)
      .flatMap(withNotes)
      .map(text => `  ${text}`);
    return [['  ', styled('bold', `${title} (${own.length}).`), ` ${remedy}`], ...examples, ...rest];
  };
  const groups = grouped(rows).flatMap(({ kind, title, count, causes, rows: own }) => {
    const heading = [styled(kind === 'holds' ? 'green' : 'red', `${title} (${count})`)];
    return ['', heading, ...(kind === 'holds' ? [] : byNotes(own).flatMap(withNotes)), ...causes.flatMap(causeLines)];
  });
  const uncovered = notCovered.length > 0 ? ['', `${NOT_COVERED} (${notCovered.length})`] : [];
  return [
    [styled('bold', headline(result))],
    ...[...failures.map(({ cause }) => cause), ...notes].map(note => `  ${note}`),
    ...groups,
    ...uncovered,
    ...notCovered.map(line),
  ];
}
