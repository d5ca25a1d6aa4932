import { withoutRepeats, type Finding } from '../core/rules/check-file';
import { QuietHooks } from '../core/rules/quiet-hooks';
import type { Facts } from '../core/rules/rule';
import { checkProject } from '../node/check/check-project';
import { diskFacts } from '../node/check/disk-facts';
import { mayHoldHooks, pathOf, uriOf, type Workspace } from './workspace';

/** No watcher reports a new program on PATH, or a script outside the workspace. */
const TRUSTED_MS = 10_000;

/** The findings of the whole workspace, worked out when first asked for after a change. */
export class Analysis {
  private current?: Finding[];
  private known?: { facts: Facts; quiet: QuietHooks; since: number };

  constructor(private readonly workspace: Workspace) {
    workspace.onChange(typing => {
      this.current = undefined;
      if (!typing || Date.now() - (this.known?.since ?? 0) > TRUSTED_MS) this.known = undefined;
    });
  }

  get findings(): Finding[] {
    return (this.current ??= this.check());
  }

  private check(): Finding[] {
    const { reader, folders, documents } = this.workspace;
    const open = documents.keys().map(pathOf);
    const projects = new Set([
      ...(folders.length > 0 ? folders : [reader.machine.home]),
      ...open.filter(mayHoldHooks).map(path => this.workspace.projectOf(path)),
    ]);
    const { facts, quiet } = (this.known ??= {
      facts: diskFacts(reader, this.workspace.consulted),
      quiet: new QuietHooks(),
      since: Date.now(),
    });

    // A user's file belongs to every project, and is checked in the first.
    const done = new Set<string>();
    const findings = [...projects].flatMap(project => {
      const files = this.workspace.files(project, this.workspace.openIn(project));
      const checked = files.filter(
        ({ source }) => !done.has(source.path) && (!source.readOnly || documents.get(uriOf(source.path))),
      );
      for (const { source } of checked) done.add(source.path);
      return checkProject(reader, project, files, checked, facts, quiet);
    });
    return withoutRepeats(findings);
  }
}
