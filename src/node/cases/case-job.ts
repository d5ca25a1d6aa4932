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
import type { ProjectReader } from '../files/project-reader';

/** What to run for a case. Throws `BadInput` for one that cannot run. */
export function caseJob(
  found: FoundCase,
  project: string,
  scratch: string,
  reader: ProjectReader,
): { configuration: Configuration; request: RunRequest } {
  if ('fault' in found) throw new BadInput(found.fault);
  const event = eventNamed(found.case.event);
  if (!event) throw new BadInput(`${found.case.event} is not an event.`);

  const { home, configDir } = reader.machine;
  const places = { project, scratch, home };
  const { input, only, sources, cwd, env, files, answer } = withFolders(found.case, places);
  const paths = (sources ?? [DEFAULT_SOURCE]).map(source =>
    source === 'user' ? join(configDir, 'settings.json') : resolve(project, source),
  );
  const missing = paths.find(path => path !== resolve(project, DEFAULT_SOURCE) && !reader.content(path));
  if (missing) throw new BadInput(`The source ${missing} does not exist.`);

  const named = reader.files(project, { also: paths }).filter(({ source }) => paths.includes(source.path));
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
  return { configuration, request };
}

type Ending = { scratch: string; result: { report: Report } } | { error: string };

export function judgeCase(found: FoundCase, project: string, home: string, ending: Ending): Judgement {
  if ('fault' in found) return { passed: false, message: found.fault };
  if ('error' in ending) return { passed: false, message: ending.error };
  const { expect } = withFolders(found.case, { project, home, scratch: ending.scratch });
  return judge(expect, ending.result.report);
}
