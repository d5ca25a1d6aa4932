// Runs hooks in a scratch project that is set up for one of the probe's conditions.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from '../../core/configuration/configuration';
import { below, isInside, pathFrom } from '../../core/paths';
import { countedIn } from '../../core/running/dry-run/decision';
import { workingFolder } from '../../core/running/dry-run/filters';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import type { Report } from '../../core/running/dry-run/report';
import type { Places } from '../../core/running/dry-run/samples';
import { SCRATCH_FILES } from '../../core/running/dry-run/tool-samples';
import type { Situation } from '../../core/running/probe/row';
import { faultIn, transcriptIn } from '../../core/running/probe/situations';
import type { JsonObject } from '../../core/spec/shape';
import { confinedGitEnv, SCRATCH_HOME, SCRATCH_PROJECT, withScratchData } from '../cases/scratch-project';
import { factsOfMachine } from '../files/machine-facts';
import { onPath } from '../programs';
import { homeApartFor, lackingInHome } from '../probe/scratch-home';
import { lackingIn, relocated, scratchSetupFor } from '../probe/scratch-setup';
import { gitWith } from './ask-git';
import { dryRunner, type DryRun } from './dry-runner';
import { runMany } from './run-many';
import { RunRefused, type Job, type PlannedRun, type RunHost } from './run-one';
import { setUpScratchProject, type ScratchContents } from './scratch-git';

export interface SituatedRequest {
  situation: Situation;
  configuration: Configuration;
  request: RunRequest;
  /** The folders that the payload's paths lie in. */
  places: Places;
  /** For a row of a guard's probe: what its scratch project held. */
  contents?: ScratchContents;
}

export interface SituatedRun extends DryRun {
  /** Paths that a hook complained of, and that only the scratch project lacks. */
  lacking: string[];
  /** Words a text of this run as if it came from the project itself. */
  asInProject(text: string): string;
}

const WORKTREE = '.claude/worktrees/sample';
const PROJECT_FILES = Object.fromEntries(Object.entries(SCRATCH_FILES).filter(([name]) => !name.endsWith('.jsonl')));

const hooksOf = ({ configuration, request }: SituatedRequest) =>
  configuration.hooks.filter(({ id, event }) => event === request.event && id === (request.only ?? id));

/** Gives the folder that the session starts in. */
function makeProject(asked: SituatedRequest, scratch: string, { machine }: RunHost) {
  const { situation, configuration, contents } = asked;
  const folder = join(scratch, situation === 'space' ? 'my project' : SCRATCH_PROJECT);
  if (contents) {
    setUpScratchProject(configuration, folder, contents, machine);
    return folder;
  }
  const facts = factsOfMachine(configuration.project, machine.home, gitWith(machine.env));
  const { more, git: current } = scratchSetupFor(hooksOf(asked), facts, machine);
  const worktrees = situation === 'worktree' ? { [WORKTREE]: 'worktree-sample' } : undefined;
  const git = situation !== 'no-git' && onPath('git', machine.env) ? { ...current, worktrees } : undefined;
  setUpScratchProject(configuration, folder, { more, files: PROJECT_FILES, git }, machine);
  const project = worktrees ? join(folder, WORKTREE) : folder;
  // Many hooks leave at once where nothing has changed.
  appendFileSync(join(project, 'src', 'cart.ts'), 'export const discount = 0;\n');
  return project;
}

/** The payload as a new session sends it, with a transcript of its own. */
function inNewSession(payload: JsonObject, situation: Situation, scratch: string): JsonObject {
  const sessionId = randomUUID();
  const path = join(scratch, `${sessionId}.jsonl`);
  const said = typeof payload.last_assistant_message === 'string' ? payload.last_assistant_message : undefined;
  const text = transcriptIn(situation, { sessionId, cwd: String(payload.cwd) }, said);
  if (text !== undefined) writeFileSync(path, text);
  const ofAgent = 'agent_transcript_path' in payload && { agent_transcript_path: path };
  return { ...payload, session_id: sessionId, transcript_path: path, ...ofAgent };
}

function jobFor(asked: SituatedRequest, scratch: string, host: RunHost): Job {
  const { situation, configuration, request, places } = asked;
  const project = makeProject(asked, scratch, host);
  const moved = relocated(request.payload, places, { ...places, project, scratch: project });
  const cwd = asked.contents ? workingFolder(moved, project) : join(project, situation === 'subfolder' ? 'src' : '');
  if (isInside(project, cwd)) mkdirSync(cwd, { recursive: true });
  const payload = { ...moved, cwd };
  // npm and npx would download each package that the scratch project lacks.
  const env = {
    TMPDIR: scratch,
    TEMP: scratch,
    npm_config_yes: 'false',
    npm_config_offline: 'true',
    ...confinedGitEnv(scratch),
    ...(!asked.contents && homeApartFor(hooksOf(asked), configuration.project, scratch, host.machine)),
  };
  const without = situation === 'no-jq' ? ['jq'] : request.without;
  return {
    configuration: { ...configuration, project, hooks: withScratchData(configuration.hooks, scratch) },
    request: { ...request, payload: inNewSession(payload, situation, scratch), env, without },
    sampleFiles: {},
    unattended: true,
  };
}

/** Of two runs at once, the one that went wrong. Of two sessions, the second. */
async function executeIn(situation: Situation, run: PlannedRun): Promise<DryRun> {
  if (situation === 'second-session') {
    const first = await dryRunner.execute(run);
    const payload = inNewSession(run.request.payload, situation, run.scratch);
    return run.signal?.aborted ? first : dryRunner.execute({ ...run, request: { ...run.request, payload } });
  }
  if (situation !== 'twice') return dryRunner.execute(run);
  const both = [dryRunner.execute(run), dryRunner.execute(run)] as const;
  await Promise.allSettled(both);
  const [first, second] = await Promise.all(both);
  const hasFault = countedIn(first.report).some(handler => faultIn(handler, Infinity));
  return hasFault ? first : second;
}

/** The scratch project is gone once the run ends, so its scripts are named by their originals. */
function withOriginals(report: Report, copy: string, project: string): Report {
  const revive = (key: string, value: unknown) => {
    const steps = key === 'file' && typeof value === 'string' && below(copy, value);
    return steps ? pathFrom(project, steps) : value;
  };
  const { handlers, verdict } = report;
  return { ...report, ...(JSON.parse(JSON.stringify({ handlers, verdict }), revive) as Partial<Report>) };
}

/** Outside git and in a worktree there is no `.git` folder, in a real session too. */
const isTakenAwayBy = (situation: Situation, path: string) =>
  ['no-git', 'worktree'].includes(situation) && path.split('/')[0] === '.git';

/** Throws `BadInput` where the run cannot be made, and `RunRefused` on a cancel. */
export async function runInSituation(asked: SituatedRequest, host: RunHost): Promise<SituatedRun> {
  const { project } = asked.configuration;
  async function execute(planned: PlannedRun): Promise<SituatedRun> {
    const run = await executeIn(asked.situation, planned);
    const copy = planned.configuration.project;
    const session = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
    return {
      ...run,
      report: withOriginals(run.report, copy, project),
      lacking: countedIn(run.report).flatMap(handler => [
        ...lackingIn(copy, project, handler).filter(path => !isTakenAwayBy(asked.situation, path)),
        ...lackingInHome(join(planned.scratch, SCRATCH_HOME), host.machine.home, handler),
      ]),
      asInProject: text =>
        text.replaceAll(copy, '<project>').replaceAll(planned.scratch, '<scratch>').replace(session, '<session>'),
    };
  }
  const prepare = (_: unknown, scratch: string) => jobFor(asked, scratch, host);
  const [run] = await runMany({ inputs: [asked], prepare, executor: { ...dryRunner, execute, play: undefined } }, host);
  if (!run) throw new RunRefused('Cancelled.');
  if ('error' in run) throw new BadInput(run.error);
  return run.result;
}
