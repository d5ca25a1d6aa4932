import type { Connection } from 'vscode-languageserver/node';
import { applyChanges } from '../core/config/edit/apply-changes';
import { applyEdits, EditRefused } from '../core/config/edit/change';
import { syntaxOf } from '../core/config/source';
import { versionOf } from '../core/sidebar/intent';
import { overviewOf } from '../core/sidebar/overview';
import { planEdit } from '../core/sidebar/plan-edit';
import { previewDraft } from '../core/sidebar/preview';
import { describeMatcher, matcherChoices } from '../core/language/matcher-help';
import { eventNamed } from '../core/spec/events';
import { checkProject } from '../node/check/check-project';
import { diskFacts } from '../node/check/disk-facts';
import { readContent } from '../node/files/read-content';
import { tryRegex } from '../node/regex';
import type { FileWrite, Planned } from '../protocol/requests';
import type { Analysis } from './analysis';
import { serve } from './requests';
import type { Workspace } from './workspace';

export function serveSidebar(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  const { reader } = workspace;
  const filesOf = (project: string) => reader.withBlanks(project, workspace.files(project, workspace.openIn(project)));

  /** An editor evens out line endings, so the disk's text is the one to edit while the two say the same. */
  function rewrite(path: string, change: (text: string) => string): FileWrite {
    const [onDisk = '', current = ''] = [readContent(path)?.text, reader.content(path)?.text];
    return {
      path,
      version: versionOf(current),
      text: change(versionOf(onDisk) === versionOf(current) ? onDisk : current),
    };
  }

  serve(connection, 'hookwright/overview', ({ project, afterWrite }) => {
    if (afterWrite) workspace.changed();
    return overviewOf(filesOf(project), analysis.findings, { project, home: reader.machine.home });
  });

  serve(connection, 'hookwright/preview', ({ project, draft }) => {
    const files = filesOf(project);
    const destination = files.find(({ source }) => source.path === draft.file);
    const event = eventNamed(draft.event);
    const facts = diskFacts(reader, workspace.consulted);
    const preview = destination
      ? previewDraft(draft, destination, file => checkProject(reader, project, files, [file], facts), analysis.findings)
      : { problems: [] };
    const names = workspace.names(project);
    return {
      ...preview,
      matches: event ? describeMatcher(event, draft.matcher, names, tryRegex) : '',
      choices: event ? matcherChoices(event, names) : [],
    };
  });

  serve(connection, 'hookwright/planEdit', ({ project, intent, seen }) =>
    planning(() =>
      planEdit(filesOf(project), intent, seen).map(({ path, changes }) =>
        rewrite(path, text => applyChanges(text, syntaxOf(path), changes)),
      ),
    ),
  );

  serve(connection, 'hookwright/planFix', ({ rule, file: foundIn, line }) => {
    const fix = analysis.findings.find(
      finding => finding.rule === rule && finding.file === foundIn && finding.start.line === line,
    )?.fix;
    if (!fix) return { refused: 'That problem is gone.' };
    if ('repair' in fix) return { writes: [], repair: fix.repair };
    const file = fix.file ?? foundIn;
    const current = reader.content(file)?.text ?? '';
    return planning(() => [
      rewrite(file, text =>
        'edits' in fix ? applyEdits(current, fix.edits) : applyChanges(text, syntaxOf(file), fix.changes),
      ),
    ]);
  });
}

function planning(plan: () => FileWrite[]): Planned {
  try {
    return { writes: plan() };
  } catch (error) {
    if (error instanceof EditRefused) return { refused: error.message };
    throw error;
  }
}
