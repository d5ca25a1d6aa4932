import { CASES_FOLDER } from '../core/cases/case-file';
import type { Judgement } from '../core/cases/judge';
import { plural } from '../core/wording';
import { caseJob, judgeCase } from '../node/cases/case-job';
import { findCases } from '../node/cases/find-cases';
import { ProjectReader } from '../node/files/project-reader';
import { dryRunner, runMany } from '../node/run/gate';
import { namedFile, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';
import { terminalHost } from './host';

type CaseResult = Judgement & { name: string; file: string; line: number };

function render({ name, passed, message, file, line }: CaseResult): string {
  return passed ? `ok  ${name}` : `${shownPath(file, process.cwd())}:${line}:1: error: ${name}: ${message}`;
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

    const failed = cases.filter(({ passed }) => !passed).length;
    if (json) printJson({ cases });
    else
      printLines([
        cases.length > 0 ? `${plural(cases.length, 'case')}, ${failed} failed.` : `No cases in ${CASES_FOLDER}.`,
      ]);
    return failed > 0 ? 1 : 0;
  },
};
