import { fixedFile, type Finding } from '../core/checking/rules/check-file';
import { onePerCause, onePerMistake, type Reported } from '../core/checking/rules/one-per-cause';
import { plural } from '../core/wording';
import { checkSnapshot, fixProject, repairable } from '../node/check/fix-project';
import { projectsFor } from '../node/files/locations';
import { ProjectReader } from '../node/files/project-reader';
import { withWriteLock } from '../node/files/write-lock';
import { thisMachine } from '../node/machine';
import { checkReport, unreadLines, whyUnsafe } from './check-report';
import { Misuse, namedFile, nameProjectAbove, parseCommand, type Command } from './command';
import { annotation, formatAsked, repositoryPaths } from './formats/format';
import { sarifLog } from './formats/sarif';
import { printError, printJson, printLines, printWorkflowCommands } from './output';

const OPTIONS = {
  fix: { type: 'boolean' },
  unsafe: { type: 'boolean' },
  all: { type: 'boolean' },
  strict: { type: 'boolean' },
  format: { type: 'string' },
} as const;

export const check: Command = {
  usage: 'check [files…]',
  summary: 'Find mistakes in hooks and their scripts, without running anything',
  help: [
    '--fix            Apply the safe fixes, in the project and in the named files',
    '--unsafe         With --fix, also those that delete text or may change what happens to a call',
    '--all            Give every place its own line, and fold no repeats',
    '--strict         Fail on warnings too',
    '--format <name>  github adds annotations for GitHub Actions; sarif prints a SARIF log',
  ],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, OPTIONS, Infinity);
    if (values.unsafe && !values.fix) throw new Misuse('--unsafe goes with --fix.');
    const format = formatAsked(values.format, json, ['github', 'sarif']);
    const named = positionals.map(name => namedFile(name, project));
    if (named.length === 0) nameProjectAbove(project);
    const reader = new ProjectReader(thisMachine());
    const projectOf = (path: string) => projectsFor(path, [project], reader.machine)[0] ?? project;
    const projects = named.length > 0 ? [...new Set(named.map(projectOf))] : [project];

    const checkAll = () =>
      projects.map(folder => {
        const bounds = { project: folder, chosen: named.filter(path => projectOf(path) === folder) };
        return values.fix
          ? fixProject(reader, bounds, { unsafe: !!values.unsafe })
          : { snapshot: checkSnapshot(reader, bounds), fixed: [], refused: new Map<Finding, string>() };
      });
    const results = values.fix ? await withWriteLock(reader.machine, checkAll) : checkAll();
    const snapshots = results.map(({ snapshot }) => snapshot);
    const places = snapshots.flatMap(snapshot => snapshot.findings);
    const grouped = format === 'json' ? onePerCause : onePerMistake;
    const findings = snapshots.flatMap(snapshot => grouped(snapshot.findings));
    const unread = snapshots.flatMap(snapshot => snapshot.unread);
    const fixed = results.flatMap(result => result.fixed);
    const refused = new Map(results.flatMap(result => [...result.refused]));

    const complaints = [...refused].map(([finding, cause]) => `could not fix ${fixedFile(finding)}. ${cause}`);
    for (const complaint of new Set(complaints)) printError(complaint);
    const pathOf = repositoryPaths(project);
    // GitHub's log shows an annotation without its place, so the usual lines follow.
    if (format === 'github') printWorkflowCommands(repeatsLast(findings).map(one => annotation(one, pathOf(one.file))));
    if (format === 'sarif') printJson(sarifLog(places, unreadLines(unread), pathOf));
    else if (format === 'json')
      printJson({ findings: findings.map(withOtherPlaces), fixed: fixed.map(asJson), unread });
    else {
      const repairs = (safe: boolean) =>
        snapshots.flatMap(snapshot => repairable(snapshot, { safe })).filter(finding => !refused.has(finding));
      const [safe, unsafe] = [repairs(true), repairs(false)];
      const offered = offers(safe.length, unsafe.length, places.length > findings.length);
      printLines(
        checkReport(findings, { fixed, left: values.fix ? unsafe : [] }, unread, offered, {
          folded: !values.all && format !== 'github',
        }),
      );
    }
    return findings.some(({ severity }) => severity === 'error' || (values.strict && severity === 'warning')) ? 1 : 0;
  },
};

/** GitHub shows only the first few annotations, which the repeats of one cause would use up. */
const repeatsLast = (findings: Reported[]) => [...findings, ...findings.flatMap(({ others }) => others)];

/** Fixes are counted by place, which needs saying where one finding has several. */
function offers(safe: number, unsafe: number, namesPlaces: boolean): string[] {
  const counted = (count: number) => (namesPlaces ? plural(count, 'place') : count);
  return [
    ...(safe > 0 ? [`--fix repairs ${counted(safe)}.`] : []),
    ...(unsafe > 0
      ? [`--fix --unsafe repairs ${safe > 0 ? `${unsafe} more` : counted(unsafe)}, and may change what a hook does.`]
      : []),
  ];
}

function placeOf({ file, start, end }: Finding) {
  return { file, line: start.line, column: start.column, endLine: end.line, endColumn: end.column };
}

function asJson(finding: Finding) {
  const { rule, severity, message, fix, hook } = finding;
  return {
    rule,
    severity,
    ...placeOf(finding),
    message,
    fix: fix?.title ?? null,
    fixIsSafe: fix?.safe ?? null,
    whyUnsafe: whyUnsafe(finding),
    hook: hook ? { file: hook.file, line: hook.line } : null,
  };
}

const withOtherPlaces = (finding: Reported) => ({ ...asJson(finding), otherPlaces: finding.others.map(asJson) });
