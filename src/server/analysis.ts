import { echoesIn, type Echo } from '../core/editing/language/script-findings';
import { withoutRepeats, type Finding } from '../core/checking/rules/check-file';
import { checkCases } from '../node/check/check-cases';
import { checkProject } from '../node/check/check-project';
import { diskFacts } from '../node/check/disk-facts';
import { mayHoldHooks, pathOf, uriOf, type Workspace } from './workspace';

interface Results {
  findings: Finding[];
  echoes: Echo[];
}

/** The findings of the whole workspace, worked out when first asked for after a change. */
export class Analysis {
  private current?: Results;

  constructor(private readonly workspace: Workspace) {
    workspace.onChange(() => (this.current = undefined));
  }

  get findings(): Finding[] {
    return (this.current ??= this.check()).findings;
  }

  get echoes(): Echo[] {
    return (this.current ??= this.check()).echoes;
  }

  private check(): Results {
    const { reader, folders, documents } = this.workspace;
    const open = documents.keys().map(pathOf);
    const projects = new Set([
      ...(folders.length > 0 ? folders : [reader.machine.home]),
      ...open.filter(mayHoldHooks).map(path => this.workspace.projectOf(path)),
    ]);
    const facts = diskFacts(reader);

    // A user's file belongs to every project, and is checked in the first.
    const done = new Set<string>();
    const results = [...projects].map(project => {
      const files = this.workspace.files(project, this.workspace.openIn(project));
      const checked = files.filter(
        ({ source }) => !done.has(source.path) && (!source.readOnly || documents.get(uriOf(source.path))),
      );
      for (const { source } of checked) done.add(source.path);
      const findings = checkProject(reader, project, files, checked, facts);
      const echoes = echoesIn(checked, findings, { project, home: reader.machine.home });
      return { findings: [...findings, ...checkCases(reader, project)], echoes };
    });
    this.workspace.consulted.dropUnused();
    return {
      findings: withoutRepeats(results.flatMap(({ findings }) => findings)),
      echoes: results.flatMap(({ echoes }) => echoes),
    };
  }
}
