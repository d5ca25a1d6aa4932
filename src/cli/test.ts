import { CASES_FOLDER } from '../core/cases/case-file';
import { plural } from '../core/wording';
import { findCases } from '../node/cases/find-cases';
import { runCase, type Run } from '../node/cases/run-case';
import { dryRun } from '../node/run/gate';
import { namedFile, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';
import { terminalHost } from './host';

export const test: Command = {
  usage: 'test [files…]',
  summary: `Run the saved cases in ${CASES_FOLDER}. Their hooks really run`,
  help: [],
  async run(args) {
    const { positionals, project, json } = parseCommand(args, {}, Infinity);
    const named = positionals.map(name => namedFile(name, project));
    const files = findCases(project, named);
    const host = terminalHost();
    const run: Run = (configuration, request, scratch) => dryRun(configuration, request, { ...host, scratch });

    const cases = [];
    for (const { path, cases: found } of files) {
      for (const one of found) {
        const judgement = await runCase(one, project, host.machine, run);
        if (host.signal.aborted) return 130;
        cases.push({ name: one.name, ...judgement, file: path, line: one.line });
        const where = `${shownPath(path, process.cwd())}:${one.line}:1`;
        if (!json)
          printLines([judgement.passed ? `ok  ${one.name}` : `${where}: error: ${one.name}: ${judgement.message}`]);
      }
    }
    const failed = cases.filter(({ passed }) => !passed).length;
    if (json) printJson({ cases });
    else
      printLines([
        cases.length > 0 ? `${plural(cases.length, 'case')}, ${failed} failed.` : `No cases in ${CASES_FOLDER}.`,
      ]);
    return failed > 0 ? 1 : 0;
  },
};
