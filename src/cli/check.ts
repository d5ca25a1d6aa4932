import { EditRefused } from '../core/config/edit/change';
import { fixedFile, type Finding } from '../core/rules/check-file';
import type { Severity } from '../core/rules/rule';
import { plural } from '../core/wording';
import { applyFix } from '../node/check/apply-fix';
import { checkProject } from '../node/check/check-project';
import { isInside, projectsFor } from '../node/files/locations';
import { ProjectReader } from '../node/files/project-reader';
import { thisMachine } from '../node/machine';
import { namedFile, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';

/** Each fix moves the text under the others, so a file is checked again after each. */
const MOST_ROUNDS = 1000;

export const check: Command = {
  usage: 'check [files…]',
  summary: 'Find mistakes in hooks and their scripts, without running anything',
  help: ['--fix     Apply the fixes, in the project and in the named files', '--strict  Fail on warnings too'],
  run(args) {
    const { values, positionals, project, json } = parseCommand(
      args,
      { fix: { type: 'boolean' }, strict: { type: 'boolean' } },
      Infinity,
    );
    const named = positionals.map(name => namedFile(name, project));
    const reader = new ProjectReader(thisMachine());
    const projectOf = (path: string) => projectsFor(path, [project], reader.machine)[0] ?? project;
    const projects = named.length > 0 ? [...new Set(named.map(projectOf))] : [project];

    const fixed: Finding[] = [];
    const findings = projects.flatMap(folder => {
      const mine = named.filter(path => projectOf(path) === folder);
      const mayChange = (path: string) => !!values.fix && (isInside(folder, path) || mine.includes(path));
      return checkAndFix(reader, folder, mine, mayChange, fixed);
    });

    if (json) printJson({ findings: findings.map(asJson), fixed: fixed.map(asJson) });
    else printLines(render(findings, fixed));
    return findings.some(({ severity }) => severity === 'error' || (values.strict && severity === 'warning')) ? 1 : 0;
  },
};

function checkAndFix(
  reader: ProjectReader,
  project: string,
  named: string[],
  mayChange: (path: string) => boolean,
  fixed: Finding[],
): Finding[] {
  const refused = new Set<string>();
  const keyOf = ({ rule, file, message }: Finding) => rule + file + message;
  for (let round = 0; ; round++) {
    const files = reader.files(project, { everything: true, also: named });
    const checked = files.filter(({ source }) => (named.length > 0 ? named.includes(source.path) : !source.readOnly));
    const findings = checkProject(reader, project, files, checked);
    const next = findings.find(finding => finding.fix && mayChange(fixedFile(finding)) && !refused.has(keyOf(finding)));
    if (!next || round === MOST_ROUNDS) return findings;
    try {
      applyFix(next);
      fixed.push(next);
    } catch (error) {
      if (!(error instanceof EditRefused) && !(error as NodeJS.ErrnoException).code) throw error;
      refused.add(keyOf(next));
      console.error(`hookwright: could not fix ${fixedFile(next)}. ${(error as Error).message}`);
    }
  }
}

function asJson({ rule, severity, file, start, end, message, fix, hook }: Finding) {
  const place = { file, line: start.line, column: start.column, endLine: end.line, endColumn: end.column };
  return {
    rule,
    severity,
    ...place,
    message,
    fix: fix?.title ?? null,
    hook: hook ? { file: hook.file, line: hook.line } : null,
  };
}

function render(findings: Finding[], fixed: Finding[]): string[] {
  const at = ({ file, start }: Finding) => `${shownPath(file, process.cwd())}:${start.line}:${start.column}`;
  const count = (severity: Severity) =>
    plural(findings.filter(finding => finding.severity === severity).length, severity);
  const fixable = findings.filter(({ fix }) => fix).length;
  const total = `${count('error')}, ${count('warning')}, ${count('hint')}.${fixable > 0 && fixed.length === 0 ? ` --fix repairs ${fixable}.` : ''}`;
  return [
    ...fixed.map(
      finding => `Fixed ${shownPath(fixedFile(finding), process.cwd())}: ${finding.fix?.title} [${finding.rule}]`,
    ),
    ...findings.map(
      finding => `${at(finding)}: ${finding.severity}: ${finding.message.replace(/\s*\n\s*/g, ' ')} [${finding.rule}]`,
    ),
    findings.length > 0 ? total : 'No findings.',
  ];
}
