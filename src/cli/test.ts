import { CASES_FOLDER } from '../core/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../core/cases/judge';
import { plural } from '../core/wording';
import { caseJob, judgeCase } from '../node/cases/case-job';
import { findCases } from '../node/cases/find-cases';
import { ProjectReader } from '../node/files/project-reader';
import { dryRunner, runMany } from '../node/run/gate';
import { namedFile, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';
import { terminalHost } from './host';

type CaseResult = Judgement & { name: string; file: string; line: number };

function render({ name, passed, knownGap, message, file, line }: CaseResult): string {
  const at = (label: string) => `${shownPath(file, process.cwd())}:${line}:1: ${label}: ${name}: ${message}`;
  if (knownGap) return at(knownGap === 'open' ? KNOWN_GAP : 'note');
  return passed ? `ok  ${name}` : at('error');
}

function total(cases: CaseResult[]): string {
  if (cases.length === 0) return `No cases in ${CASES_FOLDER}.`;
  const gaps = (state: Judgement['knownGap']) => cases.filter(({ knownGap }) => knownGap === state).length;
  const counts = [
    plural(cases.length, 'case'),
    `${cases.filter(({ passed }) => !passed).length} failed`,
    gaps('open') > 0 && plural(gaps('open'), KNOWN_GAP),
    gaps('closed') > 0 && `${plural(gaps('closed'), 'gap')} closed`,
  ];
  return `${counts.filter(Boolean).join(', ')}.`;
}

export const test: Command = {
  usage: 'test [files…]',
  summary: `Run the saved cases in ${CASES_FOLDER}. Their hooks really run`,
  help: [],
  async run(args) {
    const { positionals, project, json } = parseCommand(args, {}, Infinity);
    const named = positionals.map(name => namedFile(name, project));
    const host = terminalHost();
    const reader = new ProjectReader(host.machine);

    const cases: CaseResult[] = [];
    await runMany(
      {
        inputs: findCases(project, named).flatMap(file => file.cases.map(found => ({ found, file: file.path }))),
        prepare: ({ found }, scratch) => caseJob(found, project, scratch, reader),
        executor: dryRunner,
        onFinish(run) {
          const { found, file } = run.input;
          const result = {
            name: found.name,
            ...judgeCase(found, project, host.machine.home, run),
            file,
            line: found.line,
          };
          cases.push(result);
          if (!json) printLines([render(result)]);
        },
      },
      host,
    );
    if (host.signal.aborted) return 130;

    if (json) printJson({ cases });
    else printLines([total(cases)]);
    return cases.every(({ passed }) => passed) ? 0 : 1;
  },
};
