import { join } from 'node:path';
import { withoutRepeats, type Finding } from '../core/checking/rules/check-file';
import { couldNotAnalyse, failedOn } from '../core/checking/rules/loading/could-not-analyse';
import { findingsAtHooks, type FindingAtHook } from '../core/editing/language/script-findings';
import { checkCases } from '../node/check/check-cases';
import { checkGuardrails } from '../node/check/check-guardrails';
import { checkProject } from '../node/check/check-project';
import { logError } from '../node/log-error';
import type { ProjectChange } from '../protocol/requests';
import { mayHoldHooks, pathOf, uriOf, type Workspace } from './workspace';

interface Results {
  findings: Finding[];
  atHooks: FindingAtHook[];
}

interface ProjectResults extends Results {
  /** The hook files that were checked here. */
  checked: string[];
  /** Those that were checked in earlier projects, as one text. */
  skipped: string;
  /** The earlier projects, in which some of this one's hooks were checked. */
  sharesWith: string[];
  consulted: Set<string>;
  stale?: boolean;
}

/** The findings of the whole workspace. A project is checked again when they are asked for after a change to it. */
export class Analysis {
  onChange?: (change: ProjectChange) => void;
  private current?: Results;
  private byProject = new Map<string, ProjectResults>();

  constructor(private readonly workspace: Workspace) {
    workspace.onChange(paths => this.invalidate(paths));
  }

  get findings(): Finding[] {
    return (this.current ??= this.checkAll()).findings;
  }

  get atHooks(): FindingAtHook[] {
    return (this.current ??= this.checkAll()).atHooks;
  }

  private invalidate(paths: string[]): void {
    this.current = undefined;
    const known = [...this.byProject.values()];
    // A file that no check has consulted, such as one that was just opened, may belong to any project.
    const touchesAll = paths.length === 0 || paths.some(path => !known.some(({ consulted }) => consulted.has(path)));
    const touched = new Set<string>();
    for (const [project, results] of this.byProject) {
      if (!touchesAll && !paths.some(path => results.consulted.has(path))) continue;
      results.stale = true;
      touched.add(project);
    }
    for (const project of this.workspace.projects) {
      const results = this.byProject.get(project);
      if (!results || [project, ...results.sharesWith].some(one => touched.has(one)))
        this.onChange?.({ project, paths });
    }
  }

  private checkAll(): Results {
    const { reader, folders, documents, consulted } = this.workspace;
    const open = documents.keys().map(pathOf);
    const projects = new Set([
      ...(folders.length > 0 ? folders : [reader.machine.home]),
      ...open.filter(mayHoldHooks).map(path => this.workspace.projectOf(path)),
    ]);

    // A user's file belongs to every project, and is checked in the first.
    const checkedIn = new Map<string, string>();
    const all = new Map<string, ProjectResults>();
    for (const project of projects) {
      const skipped = JSON.stringify([...checkedIn]);
      let results = this.byProject.get(project);
      if (!results || results.stale || results.skipped !== skipped) {
        const { value, paths } = consulted.during(() => this.checkContained(project, checkedIn));
        results = { ...value, skipped, consulted: paths };
      }
      for (const path of results.checked) checkedIn.set(path, project);
      for (const path of results.consulted) consulted.add(path);
      all.set(project, results);
    }
    this.byProject = all;
    reader.forgetSearches(consulted.dropUnused());
    return {
      findings: withoutRepeats([...all.values()].flatMap(({ findings }) => findings)),
      atHooks: [...all.values()].flatMap(({ atHooks }) => atHooks),
    };
  }

  private checkContained(project: string, checkedIn: ReadonlyMap<string, string>) {
    try {
      return this.check(project, checkedIn);
    } catch (error) {
      logError(error);
      const [{ id: rule, severity }, top] = [couldNotAnalyse, { line: 1, column: 1 }];
      const { span, message } = failedOn("this project's hooks");
      const file = join(project, '.claude', 'settings.json');
      const findings = [{ rule, severity, file, span, start: top, end: top, message }];
      return { findings, atHooks: [], checked: [], sharesWith: [] };
    }
  }

  private check(project: string, checkedIn: ReadonlyMap<string, string>) {
    const { reader, documents } = this.workspace;
    const files = this.workspace.files(project, this.workspace.openIn(project));
    const checked = files.filter(
      ({ source }) => !checkedIn.has(source.path) && (!source.readOnly || documents.get(uriOf(source.path))),
    );
    const findings = checkProject(reader, project, files, checked);
    return {
      findings: [...findings, ...checkCases(reader, project), ...checkGuardrails(reader, project, files)],
      atHooks: findingsAtHooks(checked, findings, { project, home: reader.machine.home }),
      checked: checked.map(({ source }) => source.path),
      sharesWith: files.flatMap(({ source, sites }) => (sites.length > 0 && checkedIn.get(source.path)) || []),
    };
  }
}
