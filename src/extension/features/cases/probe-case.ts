import * as vscode from 'vscode';
import { withFolders } from '../../../core/running/cases/placeholders';
import { absolutePath } from '../../../node/files/paths';
import type { RunTarget } from '../../../protocol/requests';
import { runHost } from '../../running/run-host';
import type { Services } from '../../services';
import type { ListedCase } from './listed-case';

/** Starts a probe from the call of a saved case. */
export function probeCase(services: Services, listed: ListedCase | undefined): unknown {
  if (!listed) return vscode.window.showInformationMessage('A probe starts from one call. Choose a case in this file.');
  const { found, project } = listed;
  if ('fault' in found) return vscode.window.showWarningMessage(found.fault);
  const places = { project, home: services.machine.home, scratch: runHost(services).scratch };
  const { event, input, cwd, sources } = withFolders(found.case, places);
  const file = sources?.findLast(source => source !== 'user');
  const target: RunTarget = {
    event,
    project,
    file: file && absolutePath(project, file),
    input: { cwd: absolutePath(project, cwd ?? ''), ...input },
  };
  return vscode.commands.executeCommand('hookwright.probe', target);
}
