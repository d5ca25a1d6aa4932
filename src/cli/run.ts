import { suspectsAmong, type Suspect } from '../core/checking/rules/findings-of-hooks';
import { confirmationOf } from '../core/running/confirm/confirmation';
import { whyNotConfirmable } from '../core/running/confirm/scene';
import { countedIn } from '../core/running/dry-run/decision';
import { hooksInDoubt, published, type Report } from '../core/running/dry-run/report';
import { isToolEvent } from '../core/spec/events';
import { ABOUT_MODS } from '../core/spec/mods';
import { checkProject } from '../node/check/check-project';
import { sourcesLeftOut } from '../node/files/hooks-left-out';
import { ProjectReader } from '../node/files/project-reader';
import { withWriteLock } from '../node/files/write-lock';
import type { Machine } from '../node/machine';
import { factsOf, type RunHost } from '../node/run/gate';
import { nameProjectAbove, shownPath, type Command } from './command';
import { confirmationLines } from './confirm';
import { terminalHost } from './host';
import { asArgument, printJson, printLines } from './output';
import { warnOfSlip } from './read-input';
import { parseRun, type RunArguments } from './run-arguments';
import { confirmed, repeated, runOnce, type Ran } from './run-hooks';
import { inputInShort, measuredLines, renderReport } from './run-report';
import { savedLines, saveRun, type SavedCase } from './run-save';
import { publishedChanges } from './run-trace';

const ABOUT_THE_DEFAULT = 'This is the default sample. Choose another with --sample, or give your own with --input.';

export const run: Command = {
  usage: 'run <Event>',
  summary: "Really run an event's hooks on sample input, and say what Claude Code would do",
  help: [
    '--input <file or ->  JSON whose top-level fields replace those of the sample',
    '--sample <name>      Start from another sample, such as force-push',
    '--with <file>        Add the hooks of a skill, an agent or an uninstalled plugin (repeatable)',
    '--only <text>        Run only the hooks whose command, URL or prompt holds this text',
    '--trace              Say which line decided and why, what was started, and which files changed',
    '--answer <text>      What the model or the MCP tool answers, such as {"ok":false,"reason":"…"}',
    '--repeat <n>         Run n times in all, and say how long each hook takes',
    '--anyway             Run the hooks even where a deny rule refuses the call before them',
    '--real               Confirm the verdict in your own Claude Code, with no tokens spent',
    '--claude <program>   With --real, the name or the path of Claude Code',
    '--save-case <name>   Keep this run as a case',
    '--expect <verdict>   With --save-case, what should happen: block, allow or ask',
  ],
  async run(args) {
    const asked = await parseRun(args, process.stdin);
    const host = terminalHost();
    const { project, json, event, caseName } = asked;
    nameProjectAbove(project);
    warnOfSlip(event, asked.input);
    const observed = asked.claude === undefined ? undefined : await confirmed(asked.claude, asked, host);
    if (host.signal.aborted) return 130;
    const ran = await runOnce(asked, host);
    const report = ran.shown(withFilesToAdd(offeringConfirm(ran.report, asked), asked, host));
    const input = sampleLines(asked, report);
    const real = observed && ran.shown(confirmationOf(ran.report, observed));
    const findings = suspectsIn(report, project, asked.joining, host.machine);
    if (!json)
      printLines([...(real ? confirmationLines(real) : []), ...renderReport({ ...report, findings }, project, input)]);

    const measured = asked.repeat ? await repeated(asked.repeat, asked, ran, host) : undefined;
    if (measured && !json) printLines(['', ...measuredLines(measured)]);

    const savedCase = caseName && !host.signal.aborted ? await save(caseName, asked, ran, host) : undefined;
    if (json)
      printJson({ ...published(report), changes: publishedChanges(report), findings, savedCase, measured, real });
    else if (savedCase) printLines(['', ...savedLines(savedCase, shownPath(savedCase.file, project))]);
    return host.signal.aborted ? 130 : 0;
  },
};

/** Shows the input, unless the person gave it. */
function sampleLines({ event, input, hasInput, sample }: RunArguments, { payload }: Report): string[] {
  if (isToolEvent(event) ? input.tool_input : hasInput) return [];
  return [`${inputInShort(event, payload)}${sample ? '' : `\n${ABOUT_THE_DEFAULT}`}`];
}

/** Only Claude Code can run a mod. */
function offeringConfirm(report: Report, { claude, project }: RunArguments): Report {
  if (report.mods.length === 0 || claude !== undefined) return report;
  const offer = whyNotConfirmable(report, [], project)
    ? ABOUT_MODS
    : 'Add --real to confirm it in Claude Code, with mods.';
  return { ...report, verdict: { ...report.verdict, caveats: [...report.verdict.caveats, offer] } };
}

/** The report, with the `--with` for each plugin, skill or agent whose hook was perhaps meant. */
function withFilesToAdd(report: Report, { project, joining }: RunArguments, { machine }: RunHost): Report {
  const hints = sourcesLeftOut(new ProjectReader(machine), project, report, joining).flatMap(
    ({ name, path, condition }) => {
      const text = `${name} has a ${report.event} hook that applies only ${condition}. To run it, add --with ${asArgument(name)}`;
      return condition ? { text, file: path } : [];
    },
  );
  return { ...report, verdict: { ...report.verdict, reasons: [...report.verdict.reasons, ...hints] } };
}

function save(
  name: string,
  { project, event, answer, should, joining, only }: RunArguments,
  ran: Ran,
  host: RunHost,
): Promise<SavedCase> {
  const { report, places, configuration, state } = ran;
  const files = countedIn(report).map(({ file }) => file);
  const seed = {
    project,
    event: event.name,
    payload: report.payload,
    report: ran.shown(report),
    answer,
    should,
    state,
    files: [...files, ...joining],
  };
  return withWriteLock(
    host.machine,
    () =>
      saveRun(
        event,
        seed,
        { name, only: ran.shown(only) },
        { configuration, places, machine: host.machine, facts: factsOf(configuration.project, host) },
      ),
    host.signal,
  );
}

/** The findings that may explain a run. `joining` are the files that were added with `--with`. */
function suspectsIn(report: Report, project: string, joining: string[], machine: Machine): Suspect[] {
  const hookIds = hooksInDoubt(report);
  if (hookIds.length === 0) return [];
  const reader = new ProjectReader(machine);
  const files = reader.files(project, { also: joining });
  const checked = files.filter(({ sites }) => sites.some(({ hook }) => hookIds.includes(hook.id)));
  return suspectsAmong(checkProject(reader, project, files, checked), checked, hookIds);
}
