import { join, resolve } from 'node:path';
import { DEFAULT_SOURCE, type FoundCase } from '../../core/cases/case-file';
import { judge, type Judgement } from '../../core/cases/judge';
import { withFolders } from '../../core/cases/placeholders';
import { configure, type Configuration } from '../../core/config/configuration';
import { handlerText } from '../../core/config/hook';
import { BadInput } from '../../core/dry-run/payload';
import type { RunRequest } from '../../core/dry-run/plan';
import type { Report } from '../../core/dry-run/report';
import { payloadFor } from '../../core/dry-run/samples';
import { eventNamed } from '../../core/spec/events';
import { readContent } from '../files/read-content';
import { ProjectReader } from '../files/project-reader';
import type { Machine } from '../machine';
import { inTemporaryFolder } from '../scratch';

/** The caller's way through the gate. */
export type Run = (configuration: Configuration, request: RunRequest, scratch: string) => Promise<{ report: Report }>;

export async function runCase(found: FoundCase, project: string, machine: Machine, run: Run): Promise<Judgement> {
  const event = 'case' in found && eventNamed(found.case.event);
  if ('fault' in found || !event) return { passed: false, message: 'fault' in found ? found.fault : '' };

  return inTemporaryFolder(async scratch => {
    const places = { project, scratch, home: machine.home };
    const { input, only, sources, cwd, env, files, answer, expect } = withFolders(found.case, places);
    const paths = (sources ?? [DEFAULT_SOURCE]).map(source =>
      source === 'user' ? join(machine.configDir, 'settings.json') : resolve(project, source),
    );
    const missing = paths.find(path => path !== resolve(project, DEFAULT_SOURCE) && !readContent(path));
    if (missing) return { passed: false, message: `The source ${missing} does not exist.` };

    const named = new ProjectReader(machine)
      .files(project, { also: paths })
      .filter(({ source }) => paths.includes(source.path));
    const configuration = configure(project, named);
    configuration.hooks = configuration.hooks.filter(({ written }) => handlerText(written).includes(only ?? ''));
    const request = {
      event: event.name,
      payload: payloadFor(event, { cwd: join(project, cwd ?? ''), ...input }, places),
      with: paths,
      // What a hook keeps in the temporary folder must not reach the next run.
      env: { TMPDIR: scratch, TEMP: scratch, ...env },
      files,
      answers: answer === undefined ? undefined : { '*': typeof answer === 'string' ? answer : JSON.stringify(answer) },
    };
    try {
      return judge(expect, (await run(configuration, request, scratch)).report);
    } catch (error) {
      if (error instanceof BadInput) return { passed: false, message: error.message };
      throw error;
    }
  });
}
