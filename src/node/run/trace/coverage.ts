// Measures which lines of their hooks' scripts a batch of cases reaches.
import { basename, join } from 'node:path';
import type { Unit } from '../../../core/checking/code/place';
import { readingOf } from '../../../core/checking/code/remembered';
import { scriptsOf } from '../../../core/configuration/commands/invocations';
import { configure } from '../../../core/configuration/configuration';
import type { Hook, Source } from '../../../core/configuration/hook';
import { versionOfHook } from '../../../core/guardrails/answer';
import { memoize } from '../../../core/memo';
import { below, folderOf, isInside } from '../../../core/paths';
import type { FoundCase } from '../../../core/running/cases/case-file';
import { CoverageTally, type Coverage } from '../../../core/running/cases/coverage';
import type { Place } from '../../../core/running/trace/trace';
import { pluginsOf, SCRATCH_PROJECT } from '../../cases/scratch-project';
import { diskFacts, parser } from '../../check/disk-facts';
import { realPathOf, realPathToBe, statsOf } from '../../files/paths';
import type { ProjectReader } from '../../files/project-reader';
import type { DryRun } from '../dry-runner';
import type { Job } from '../run-one';
import { readShell } from './shell-sites';

const keyOf = ({ file, line }: Place) => `${line}:${file}`;

export class CoverageMeter {
  private readonly tally = new CoverageTally();
  /** By the folder that hooks ran from, the folder that it is a copy of. */
  private readonly originals = new Map<string, string>();
  /** By project, the files of hooks that its cases name. */
  private readonly sources = new Map<string, Set<string>>();
  private readonly scratches = new Set<string>();
  private readonly unmeasured = new Set<string>();
  /** The places of the hooks that were not traced in full. */
  private readonly partlyTraced = new Set<string>();

  constructor(private readonly reader: ProjectReader) {}

  /** The job of a case, traced. */
  traced(job: Job, project: string, scratch: string): Job {
    const paths = job.request.with ?? [];
    this.sources.set(project, new Set([...(this.sources.get(project) ?? []), ...paths.map(this.originalOf)]));
    this.scratches.add(realPathOf(scratch));
    this.countCopy(join(scratch, SCRATCH_PROJECT), project);
    const copied = job.configuration.hooks.filter(({ source }) => isInside(scratch, rootOf(source)));
    const files = copied.length > 0 ? this.reader.files(project, { also: paths }) : [];
    for (const { source } of copied) {
      const original = files.find(file => file.source.path === source.path)?.source;
      if (original) this.countCopy(rootOf(source), rootOf(original));
    }
    return { ...job, request: { ...job.request, trace: 'lines' } };
  }

  /** For a case that was turned to installed copies of its plugins. */
  countInstalled(installed: FoundCase, original: FoundCase, project: string): void {
    const roots = pluginsOf(original, project);
    for (const [index, copy] of pluginsOf(installed, project).entries()) this.countCopy(copy, roots[index] ?? copy);
  }

  add({ report, steps, shown }: DryRun): void {
    const reports = steps?.flatMap(({ events }) => events.map(fired => fired.report)) ?? [report];
    const inOriginal = <T extends Place>(places: T[]) =>
      places
        .filter(({ inline }) => !inline)
        .map(place => ({ ...place, file: this.scriptAt(place.file) }))
        .filter(({ file }) => file !== '');
    for (const { trace, file, line } of reports.flatMap(({ handlers }) => handlers)) {
      if (!trace) continue;
      for (const place of inOriginal(trace.notRun)) this.tally.couldRun(place);
      for (const place of inOriginal(trace.lines)) this.tally.ran(place);
      for (const { text } of shown(trace.untraced)) this.unmeasured.add(text);
      if (trace.untraced.length > 0) this.partlyTraced.add(keyOf({ file: this.originalOf(file), line }));
    }
  }

  /** Adds the scripts that no case ran. Name a project that may have no case at all. */
  finish(project?: string): Coverage {
    if (project && !this.sources.has(project)) this.sources.set(project, new Set());
    const facts = diskFacts(this.reader);
    const hooks = [...this.sources].flatMap(([project, named]) =>
      this.hooksOf(project, named).map(hook => ({ hook, places: { project, home: this.reader.machine.home } })),
    );
    const unknown = new Set<string>();
    const neverRun = new Map<string, Unit>();
    for (const { hook, places } of hooks) {
      if (hook.handler?.type !== 'command') continue;
      const mayHaveRun = this.partlyTraced.has(keyOf({ file: hook.source.path, line: hook.line }));
      const units = new Map(
        readingOf(hook, hook.handler, places, facts).units.flatMap(unit =>
          unit.start !== 'inline' && unit.whole.file.path ? [[this.scriptAt(unit.whole.file.path), unit]] : [],
        ),
      );
      const started = scriptsOf(hook, places).map(({ path }) => this.scriptAt(path));
      for (const file of [...started, ...units.keys()].filter(file => file && !this.tally.has(file))) {
        const unit = units.get(file);
        if (versionOfHook(facts.read(file) ?? '')) continue;
        if (mayHaveRun || (!unit && isInside(places.project, file))) unknown.add(file);
        else if (unit) neverRun.set(file, unit);
      }
    }
    for (const [file, unit] of neverRun)
      if (!unknown.has(file)) for (const line of statementLines(unit)) this.tally.couldRun({ file, line });
    const leftOut = [...unknown].map(file => `${basename(file)} is not counted, for want of a trace.`);
    return { scripts: this.tally.scripts(), unmeasured: [...this.unmeasured, ...leftOut] };
  }

  /** Those that the project shares, and those that a case names. */
  private hooksOf(project: string, named: Set<string>): Hook[] {
    const isShared = ({ path, scope, readOnly }: Source) => isInside(project, path) && scope !== 'local' && !readOnly;
    const files = this.reader.files(project, { everything: true, also: [...named] });
    const counted = files.filter(({ source }) => named.has(source.path) || isShared(source));
    return configure(project, counted).hooks;
  }

  private countCopy(copy: string, original: string): void {
    if (copy !== original) this.originals.set(copy, original).set(realPathToBe(copy), original);
  }

  private readonly originalOf = (path: string): string => {
    for (const [copy, original] of this.originals) {
      const steps = below(copy, path);
      // An installed plugin is copied once more for a scratch project.
      if (steps !== undefined) return this.originalOf(join(original, steps));
    }
    return path;
  };

  /** One name for a script, however it was reached. Empty for one that existed only during a run. */
  private readonly scriptAt = memoize((path: string): string => {
    const real = realPathOf(this.originalOf(path));
    if (!statsOf(real)?.isFile() || [...this.scratches].some(folder => isInside(folder, real))) return '';
    for (const project of this.sources.keys()) {
      const steps = below(realPathOf(project), real);
      if (steps !== undefined) return join(project, steps);
    }
    return real;
  });
}

const rootOf = ({ plugin, skillCopy, path }: Source) => plugin?.root ?? skillCopy ?? folderOf(path);

const STATEMENT = /Statement$|^(Function|Class)Definition$|^VariableDeclaration$/;
const DOCSTRING = /^[rR]?["']/;

/** Of a script that never ran, so that no interpreter has told which of its lines could. */
function statementLines({ text, language }: Unit): number[] {
  if (language === 'sh' || language === 'bash') return readShell(text).sites.map(({ line }) => line);
  const lines: number[] = [];
  let [line, offset] = [1, 0];
  parser(language)
    .parse(text)
    .iterate({
      enter({ name, from }) {
        if (!STATEMENT.test(name) || DOCSTRING.test(text.slice(from, from + 2))) return;
        line += text.slice(offset, from).split('\n').length - 1;
        offset = from;
        lines.push(line);
      },
    });
  return lines;
}
