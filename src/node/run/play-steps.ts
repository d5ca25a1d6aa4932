import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside, pathWithHome } from '../../core/paths';
import { MARK, type ScratchFile } from '../../core/running/cases/file-tools';
import { Conversation, type Stage } from '../../core/running/cases/play';
import { eventOfStep, type PlayedStep, type Step } from '../../core/running/cases/step';
import { BadInput } from '../../core/running/dry-run/payload';
import { payloadFor } from '../../core/running/dry-run/samples';
import { isContext, transcriptOf, type Happening } from '../../core/running/transcript';
import { masked } from '../../core/secrets';
import { eventNamed } from '../../core/spec/events';
import { absolutePath, realPathOf, realPathToBe } from '../files/paths';
import { readContent } from '../files/read-content';
import { detach, restoreScratch } from '../scratch';
import type { DryRun } from './dry-runner';
import { runOne, type Executor, type Play, type RunHost, type StepsJob } from './run-one';

/** Undefined for a path outside the scratch folder. */
export function scratchFile(scratch: string, path: string): ScratchFile | undefined {
  if (!isInside(scratch, absolutePath(path))) return undefined;
  // A link may lead out. A write takes its place, and what it leads to stays unread.
  const content = isInside(realPathOf(scratch), realPathToBe(path)) ? readContent(path) : undefined;
  const text = content?.byteOrderMark ? MARK + content.text : content?.text;
  return { text, write: changed => restoreScratch(scratch, { [relative(scratch, path)]: changed }, {}) };
}

export const filesAfter = ({ expect }: Step, { places }: Play): PlayedStep['files'] =>
  Object.fromEntries(
    Object.keys(expect?.files ?? {}).map(path => [path, readContent(join(places.project, path))?.text]),
  );

/** Plays a case's steps, with each event through the gate. The run's own report is that of the last event, or the focus. */
export async function playSteps(
  job: StepsJob,
  scratch: string,
  executor: Executor<DryRun>,
  asking: RunHost,
): Promise<DryRun> {
  const { steps, places, sessionId, git, focus } = job.play;
  const host = { ...asking, machine: { ...asking.machine, home: places.home } };
  const conversations = new Map<string, Conversation>();
  const startedAt = Date.now();
  const played: PlayedStep[] = [];
  let last: DryRun | undefined;
  let focused: DryRun | undefined;

  function stageFor(step: Step, events: PlayedStep['events'], isFocus: boolean): Stage {
    const session_id = sessionId(step.session);
    const cwd = absolutePath(places.project, step.cwd ?? job.play.cwd);
    if (isInside(scratch, cwd)) {
      detach(scratch, cwd);
      mkdirSync(cwd, { recursive: true });
    }
    const worktree = Object.entries(git?.worktrees ?? {}).find(([path]) => isInside(join(places.project, path), cwd));
    const folder = places.project.replace(/[^a-zA-Z0-9]/g, '-');
    const transcript_path = join(places.home, '.claude', 'projects', folder, `${session_id}.jsonl`);

    async function fire(name: string, input: object, happened: readonly Happening[], opens?: boolean) {
      const event = eventNamed(name);
      if (!event) throw new BadInput(`${name} is not an event.`);
      if (!happened.every(isContext))
        scratchFile(scratch, transcript_path)?.write(transcriptOf({ sessionId: session_id, cwd, startedAt }, happened));
      const payload = payloadFor(event, { session_id, transcript_path, cwd, ...input }, { ...places, scratch });
      const usual = { ...job.request, event: name, payload };
      const isWanted = isFocus && !opens && name === (focus?.event ?? eventOfStep(step));
      const request = (isWanted && focus?.change?.(usual)) || usual;
      last = await runOne({ ...job, request }, scratch, executor, host);
      if (isWanted) focused = last;
      events.push({ request, report: last.report, opens });
      return last.report;
    }

    return {
      cwd,
      branch: git && (worktree?.[1] ?? git.branch ?? 'main'),
      fire,
      absolute: path => pathWithHome(cwd, places.home, path),
      file: path => scratchFile(scratch, path),
    };
  }

  for (const [index, step] of steps.slice(0, focus && focus.step + 1).entries()) {
    const conversation = conversations.get(step.session ?? '') ?? new Conversation();
    conversations.set(step.session ?? '', conversation);
    const events: PlayedStep['events'] = [];
    try {
      const aside = await conversation.play(step, stageFor(step, events, index === focus?.step));
      played.push({ events, files: filesAfter(step, job.play), ...aside });
    } catch (error) {
      throw error instanceof BadInput ? new BadInput(`Step ${index + 1}: ${error.message}`) : error;
    }
  }
  const run = focus ? focused : last;
  if (!run) throw new BadInput('After the steps before it, this step does not fire that event.');
  return { ...run, steps: played, shown: value => run.shown(masked(value, [steps])) };
}
