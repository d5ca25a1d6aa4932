import type { Connection } from 'vscode-languageserver/node';
import { applyChanges } from '../core/configuration/edit/apply-changes';
import { syntaxOf } from '../core/configuration/hook';
import { onePerMistake } from '../core/checking/rules/one-per-cause';
import { describeMatcher, matcherChoices } from '../core/editing/language/matcher-help';
import { overviewOf } from '../core/editing/sidebar/overview';
import { planEdit } from '../core/editing/sidebar/plan-edit';
import { previewDraft, scriptOfOnePerson, scriptOfOneProject, type Preview } from '../core/editing/sidebar/preview';
import { switchAllOutcome } from '../core/editing/sidebar/switch-all';
import { RULE_FILE } from '../core/guardrails/rules';
import { isInside, pathFrom } from '../core/paths';
import { eventNamed } from '../core/spec/events';
import { checkProject } from '../node/check/check-project';
import { diskFacts } from '../node/check/disk-facts';
import { editableOutside } from '../node/files/bounds';
import { tryRegex } from '../node/regex';
import type { Analysis } from './analysis';
import { planning, rewrite, serve } from './requests';
import type { Workspace } from './workspace';

export function serveSidebar(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  const { reader } = workspace;
  const filesOf = (project: string) => reader.withBlanks(project, workspace.files(project, workspace.openIn(project)));

  serve(connection, 'hookwright/reread', () => void workspace.changed());

  serve(connection, 'hookwright/overview', ({ project }) => {
    workspace.consulted.sweep();
    const rules = reader.content(pathFrom(project, RULE_FILE))?.text;
    return overviewOf(filesOf(project), analysis.findings, { project, home: reader.machine.home }, rules);
  });

  serve(connection, 'hookwright/preview', ({ project, draft }) => {
    const files = filesOf(project);
    const destination = files.find(({ source }) => source.path === draft.file);
    const event = eventNamed(draft.event);
    const facts = diskFacts(reader);
    const preview: Preview = destination
      ? previewDraft(
          draft,
          destination,
          file => onePerMistake(checkProject(reader, project, files, [file], facts)),
          analysis.findings,
        )
      : { problems: [] };
    const { home, configDir } = reader.machine;
    const reach = preview.hook && isInside(configDir, draft.file) ? scriptOfOneProject(preview.hook, home) : [];
    const isShared = preview.hook?.source.scope === 'project';
    const sharing = preview.hook && isShared ? scriptOfOnePerson(preview.hook, { project, home }, configDir) : [];
    const names = workspace.names(project);
    const hasFinding = preview.problems.some(({ field }) => field === 'matcher');
    return {
      hook: preview.hook,
      problems: [...preview.problems, ...reach, ...sharing],
      matches: event ? describeMatcher(event, draft.matcher, names, tryRegex, { hasFinding }) : '',
      choices: event ? matcherChoices(event, names) : [],
    };
  });

  serve(connection, 'hookwright/planEdit', ({ project, intent, seen }) =>
    planning(() => {
      const files = filesOf(project);
      const writes = planEdit(files, intent, seen).map(({ path, changes }) =>
        rewrite(workspace, path, text => applyChanges(text, syntaxOf(path), changes)),
      );
      const sources = files.map(({ source }) => source);
      const outcome = intent.kind === 'disableAll' ? switchAllOutcome(files, intent.file, intent.on) : undefined;
      return { writes, outcome, bounds: { project, chosen: editableOutside(sources, project, reader.machine) } };
    }),
  );
}
