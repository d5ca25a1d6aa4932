import { CASES_FOLDER, type FoundCase } from '../core/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../core/cases/judge';
import { BadInput } from '../core/dry-run/payload';
import { remarkOn } from '../core/rehearsal/confirmation';
import { plural } from '../core/wording';
import { installingIn, pluginsOf } from '../node/cases/as-installed';
import { caseJob, judgeCase } from '../node/cases/case-job';
import { judgeConfirmed, type ConfirmedJudgement } from '../node/cases/confirm-case';
import { findCases } from '../node/cases/find-cases';
import { ProjectReader } from '../node/files/project-reader';
import { dryRunner, realRunner, runMany, type RealRunner, type RunHost } from '../node/run/gate';
import { inTemporaryFolder } from '../node/scratch';
import { namedFile, parseCommand, shownPath, type Command } from './command';
import { printError, printJson, printLines } from './output';
import { nameProjectAbove } from './project-above';
import { programAsked, REAL_OPTIONS } from './real';
import { terminalHost, unlessInterrupted } from './host';

interface Listed {
  found: FoundCase;
  file: string;
}

type CaseResult = ConfirmedJudgement & { name: string; file: string; line: number };

function render(result: CaseResult): string[] {
  const remark = result.real && remarkOn(result.real);
  return [outcomeLine(result), ...(remark ? [`    ${remark}`] : [])];
}

function outcomeLine({ name, passed, knownGap, message, file, line }: CaseResult): string {
  const at = (label: string) => `${shownPath(file, process.cwd())}:${line}:1: ${label}: ${name}: ${message}`;
  if (knownGap) return at(knownGap === 'open' ? KNOWN_GAP : 'note');
  return passed ? `ok  ${name}` : at('error');
}

function total(cases: CaseResult[]): string {
  if (cases.length === 0) return `No cases in ${CASES_FOLDER}.`;
  const gaps = (state: Judgement['knownGap']) => cases.filter(({ knownGap }) => knownGap === state).length;
  const confirmed = cases.flatMap(({ real }) => (real && real.blocked !== null ? real.version : []));
  const counts = [
    plural(cases.length, 'case'),
    `${cases.filter(({ passed }) => !passed).length} failed`,
    gaps('open') > 0 && plural(gaps('open'), KNOWN_GAP),
    gaps('closed') > 0 && `${plural(gaps('closed'), 'gap')} closed`,
    cases.some(({ real }) => real) && `${confirmed.length} decided by Claude Code ${confirmed[0] ?? ''}`.trim(),
  ];
  return `${counts.filter(Boolean).join(', ')}.`;
}

export const test: Command = {
  usage: 'test [files…]',
  summary: `Run the saved cases in ${CASES_FOLDER}. Their hooks really run`,
  help: [
    '--strict        Fail when there is no case',
    '--as-installed  Run plugins from a copy, away from their checkout, as their users will',
    '--real          Let your own Claude Code decide the cases that it can, with no tokens spent',
    '--claude <program>  With --real, the name or the path of Claude Code',
  ],
  async run(args) {
    const options = { strict: { type: 'boolean' }, 'as-installed': { type: 'boolean' }, ...REAL_OPTIONS } as const;
    const { values, positionals, project, json } = parseCommand(args, options, Infinity);
    const claude = programAsked(values);
    const named = positionals.map(name => namedFile(name, project));
    const listed = findCases(project, named).flatMap(file => file.cases.map(found => ({ found, file: file.path })));
    if (listed.length === 0) nameProjectAbove(project);

    const host = terminalHost();
    const real = claude === undefined ? undefined : await realRunner(claude, host).catch(unlessInterrupted(host));
    const runAll = (all: Listed[]) => runCases(all, project, real, host, result => json || printLines(render(result)));
    const cases = await (values['as-installed']
      ? inTemporaryFolder(cache => runAll(installed(listed, project, cache)))
      : runAll(listed));
    if (host.signal.aborted) return 130;

    if (json) printJson({ cases });
    else printLines([total(cases)]);
    if (values.strict && cases.length === 0) {
      printError('With --strict, there must be at least one case.');
      return 1;
    }
    return cases.every(({ passed }) => passed) ? 0 : 1;
  },
};

function installed(listed: Listed[], project: string, cache: string): Listed[] {
  const isSound = listed.length > 0 && listed.every(({ found }) => 'case' in found);
  if (isSound && !listed.some(({ found }) => pluginsOf(found, project).length > 0))
    throw new BadInput(
      'No case runs a plugin, so --as-installed has nothing to copy. Name its hooks in a case, as in "sources": ["hooks/hooks.json"].',
    );
  const asInstalled = installingIn(cache, project);
  return listed.map(({ found, file }) => ({ found: asInstalled(found), file }));
}

async function runCases(
  inputs: Listed[],
  project: string,
  real: RealRunner | undefined,
  host: RunHost,
  show: (result: CaseResult) => unknown,
) {
  const reader = new ProjectReader(host.machine);
  const results: CaseResult[] = [];
  const jobFor = ({ found }: Listed, scratch: string) => caseJob(found, project, scratch, reader);
  function record({ found, file }: Listed, judgement: ConfirmedJudgement) {
    const result = { name: found.name, ...judgement, file, line: found.line };
    results.push(result);
    show(result);
  }

  const dryRuns = await runMany(
    {
      inputs,
      prepare: jobFor,
      executor: dryRunner,
      onFinish(run) {
        if (!real) record(run.input, judgeCase(run.input.found, project, reader, run));
      },
    },
    host,
  );
  if (!real) return results;
  await runMany(
    {
      inputs: dryRuns,
      prepare: ({ input }, scratch) => jobFor(input, scratch),
      executor: real,
      onFinish: ({ input: dry, ...run }) =>
        record(dry.input, judgeConfirmed(dry.input.found, project, reader, dry, run)),
    },
    host,
  );
  return results;
}
