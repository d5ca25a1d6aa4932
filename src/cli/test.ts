import { modSummary } from '../core/configuration/mod';
import { CASES_FOLDER, type FoundCase } from '../core/running/cases/case-file';
import { modNotes } from '../core/running/dry-run/mods';
import { BadInput } from '../core/running/dry-run/payload';
import { findCases } from '../node/cases/find-cases';
import { judgeCase, judgeConfirmed, modsOverCases, type ConfirmedJudgement } from '../node/cases/judge-case';
import { installingIn, pluginsOf } from '../node/cases/scratch-project';
import { ProjectReader } from '../node/files/project-reader';
import {
  caseJob,
  confirmRunnerFor,
  coverageMeter,
  dryRunner,
  gitIgnored,
  runMany,
  startedByAll,
  type ConfirmRunner,
  type CoverageMeter,
  type RunHost,
} from '../node/run/gate';
import { inTemporaryFolder } from '../node/scratch';
import { namedFile, nameProjectAbove, parseCommand, type Command } from './command';
import { announce, CONFIRM_OPTIONS, programAsked } from './confirm';
import { caseAnnotation, formatAsked, repositoryPaths } from './formats/format';
import { junitReport } from './formats/junit';
import { terminalHost, unlessInterrupted } from './host';
import { printError, printJson, printLines, printXml, showStatus, styled } from './output';
import { coverageJson, coverageLines, lcovPath, writeLcov } from './test-coverage';
import { caseLines, needsAttention, total, type CaseResult, type TimedResult } from './test-report';

interface Listed {
  found: FoundCase;
  file: string;
}

const OPTIONS = {
  strict: { type: 'boolean' },
  verbose: { type: 'boolean' },
  'as-installed': { type: 'boolean' },
  coverage: { type: 'boolean' },
  lcov: { type: 'string' },
  format: { type: 'string' },
  ...CONFIRM_OPTIONS,
} as const;

export const test: Command = {
  usage: 'test [files…]',
  summary: `Run the saved cases in ${CASES_FOLDER}. Their hooks really run`,
  help: [
    '--strict            Fail when there is no case',
    '--verbose           Print every case, and not only those that need your attention',
    '--as-installed      Run plugins from a copy, away from their checkout, as their users will',
    '--coverage          Name the lines of scripts that no case reaches, and write an lcov file',
    '--lcov <file>       As --coverage, with the file there and not in .claude/hookwright/coverage',
    '--format junit      Print a JUnit XML report',
    '--format github     Mark each failure at its line in GitHub Actions',
    '--real              Let your own Claude Code decide the cases that it can, with no tokens spent',
    '--claude <program>  With --real, the name or the path of Claude Code',
  ],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, OPTIONS, Infinity);
    const format = formatAsked(values.format, json, ['junit', 'github']);
    const claude = programAsked(values);
    const named = positionals.map(name => namedFile(name, project));
    const listed = findCases(project, named).flatMap(file => file.cases.map(found => ({ found, file: file.path })));
    if (listed.length === 0) nameProjectAbove(project);

    const lcov = values.coverage || values.lcov !== undefined ? lcovPath(values.lcov, project) : undefined;
    const host = terminalHost();
    const meter = lcov === undefined ? undefined : await coverageMeter(new ProjectReader(host.machine));
    const confirmRunner =
      claude === undefined ? undefined : await confirmRunnerFor(claude, host).catch(unlessInterrupted(host));
    const pathOf = repositoryPaths(project);
    function show(result: CaseResult) {
      if (format === 'json' || format === 'junit') return;
      if (format === 'github' && !result.passed) printLines([caseAnnotation(result, pathOf(result.file))]);
      if (values.verbose || needsAttention(result)) printLines(caseLines(result));
    }
    const runAll = (all: Listed[]) =>
      runCases(all, project, { confirmRunner, meter }, host, show).finally(() => showStatus(''));
    const timed = await (values['as-installed']
      ? inTemporaryFolder(cache => runAll(installed(listed, project, cache, host, meter)))
      : runAll(listed));
    if (host.signal.aborted) return 130;

    const cases = timed.map(({ result }) => result);
    const found = listed.map(({ found }) => found);
    const mods = modsOverCases(found, project, new ProjectReader(host.machine)).map(modSummary);
    const coverage = meter && lcov ? { ...meter.finish(project), lcov } : undefined;
    if (coverage) writeLcov(coverage, project);
    if (format === 'json') printJson({ cases, mods, coverage: coverage && coverageJson(coverage) });
    else if (format === 'junit') printXml(junitReport(timed, pathOf));
    else printLines([...(coverage ? coverageLines(coverage) : []), ...modNotes(mods), [styled('bold', total(cases))]]);
    if (values.strict && cases.length === 0) {
      printError('With --strict, there must be at least one case.');
      return 1;
    }
    return cases.every(({ passed }) => passed) ? 0 : 1;
  },
};

function installed(listed: Listed[], project: string, cache: string, host: RunHost, meter?: CoverageMeter): Listed[] {
  const isSound = listed.length > 0 && listed.every(({ found }) => 'case' in found);
  if (isSound && !listed.some(({ found }) => pluginsOf(found, project).length > 0))
    throw new BadInput(
      'No case runs a plugin, so --as-installed has nothing to copy. Name its hooks in a case, as in "sources": ["hooks/hooks.json"].',
    );
  const asInstalled = installingIn(cache, project, folder => gitIgnored(folder, host));
  return listed.map(({ found, file }) => {
    const turned = asInstalled(found);
    meter?.countInstalled(turned, found, project);
    return { found: turned, file };
  });
}

async function runCases(
  inputs: Listed[],
  project: string,
  { confirmRunner, meter }: { confirmRunner?: ConfirmRunner; meter?: CoverageMeter },
  host: RunHost,
  show: (result: CaseResult) => unknown,
) {
  const reader = new ProjectReader(host.machine);
  const results: TimedResult[] = [];
  const jobFor = ({ found }: Listed, scratch: string) => caseJob(found, project, scratch, reader);
  function record({ found, file }: Listed, judgement: ConfirmedJudgement, durationMs: number) {
    const stepLine = 'case' in found && judgement.step ? found.stepLines?.[judgement.step - 1] : undefined;
    const result = { name: found.name, ...judgement, file, line: stepLine ?? found.line };
    results.push({ result, durationMs });
    show(result);
  }
  const showStage = (stage: string, listed: Listed) =>
    showStatus(`${stage} ${inputs.indexOf(listed) + 1} of ${inputs.length}: ${listed.found.name}`);

  const dryRuns = await runMany(
    {
      inputs,
      prepare(listed, scratch) {
        const job = jobFor(listed, scratch);
        return meter?.traced(job, project, scratch) ?? job;
      },
      executor: dryRunner,
      onStart: listed => showStage('Running', listed),
      onFinish(run) {
        if ('result' in run) meter?.add(run.result);
        if (!confirmRunner) record(run.input, judgeCase(run.input.found, project, reader, run), run.durationMs);
      },
    },
    host,
  );
  if (!confirmRunner) return results;
  const runs = dryRuns.flatMap(run => ('error' in run ? [] : { project, request: run.request }));
  const { onTheWay, mods } = startedByAll(runs, reader);
  await runMany(
    {
      inputs: dryRuns,
      prepare: ({ input }, scratch) => jobFor(input, scratch),
      executor: confirmRunner,
      onStart: ({ input }) => showStage('Confirming', input),
      onFinish: ({ input: dry, ...run }) =>
        record(dry.input, judgeConfirmed(dry.input.found, project, reader, dry, run), dry.durationMs + run.durationMs),
    },
    { ...host, consent: () => announce(onTheWay, mods) },
  );
  return results;
}
