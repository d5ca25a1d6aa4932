// What the editor and the command line both do before a case is written.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Reading } from '../../core/checking/code/reading';
import { handlerText, type Hook } from '../../core/configuration/hook';
import { sessionCase, type SessionSeed } from '../../core/history/calls/as-steps';
import { isInside } from '../../core/paths';
import { caseFileText, DEFAULT_SOURCE, readCases, type Case, type FoundCase } from '../../core/running/cases/case-file';
import type { StepsCase } from '../../core/running/cases/case-shape';
import {
  filesOfState,
  lastingCase,
  newCase,
  sourcesOf,
  type CaseSeed,
  type Surroundings,
} from '../../core/running/cases/new-case';
import { eventsOfStep, type Step } from '../../core/running/cases/step';
import { eventsWithHooks } from '../../core/running/cases/step-inputs';
import { countedIn } from '../../core/running/dry-run/decision';
import type { EventSpec } from '../../core/spec/event-spec';
import { savedReading } from '../check/disk-facts';
import { absolutePath } from '../files/paths';
import type { Machine } from '../machine';
import { buildsProject, filesAskedOfGit, scratchSetupFor } from '../probe/scratch-setup';
import { tryRegex } from '../regex';
import { surroundingsOf, type Saving, type Visit } from './lasting';

export const userSettingsOn = ({ configDir }: Machine): string => join(configDir, 'settings.json');

function hooksFrom(sources = [DEFAULT_SOURCE], { configuration: { project, hooks }, machine }: Saving): Hook[] {
  const paths = sources.map(source => (source === 'user' ? userSettingsOn(machine) : absolutePath(project, source)));
  return hooks.filter(({ source }) => paths.includes(source.path));
}

const STARTS_ANY_COMMAND = /\bshell(: true|=True)|\bexecSync\(/;

/** A hook that runs the project's tests or its compiler needs all of it. One that only names them does not. */
function needsWholeProject(reading: Reading | undefined): boolean {
  if (!reading) return false;
  const started = reading.programs.map(({ name }) => name).join(' ');
  return buildsProject(STARTS_ANY_COMMAND.test(reading.live) ? reading : { ...reading, live: started });
}

function withNeededFiles(hooks: Hook[], visits: Visit[], saving: Saving, targets?: string[]): Surroundings {
  const { machine, facts } = saving;
  const { project } = facts;
  const around = surroundingsOf(hooks, visits, saving);
  const running = hooks.filter(hook => !around.gates.includes(hook));
  if (running.some(hook => needsWholeProject(savedReading(hook, project, machine))))
    return { ...around, scripts: ['.'] };
  const { more } = scratchSetupFor(running, facts, machine, targets);
  const paths = [...new Set([...more, ...around.scripts])];
  return {
    ...around,
    scripts: paths.filter(
      path => !paths.some(folder => folder !== path && isInside(join(project, folder), join(project, path))),
    ),
  };
}

export function caseOfRun(event: EventSpec, seed: CaseSeed, saving: Saving): Case {
  const { project, payload, report, branch } = seed;
  const { places, machine, facts } = saving;
  const made = newCase(event, seed, places, userSettingsOn(machine));
  const fired = report && !seed.should ? countedIn(report).map(({ id }) => id) : undefined;
  const hooks = hooksFrom(made.sources, saving).filter(
    ({ id, event: name, written }) =>
      name === event.name && (fired?.includes(id) ?? handlerText(written).includes(made.only ?? '')),
  );
  const cwd = typeof payload.cwd === 'string' ? payload.cwd : project;
  const call = { tool_name: String(payload.tool_name), tool_input: payload.tool_input, cwd };
  const asked = filesAskedOfGit(hooks, call, facts, machine);
  const around = withNeededFiles(hooks, [{ cwd, branch }], saving, asked);
  const state = filesOfState(seed, places);
  const lasting = lastingCase(made, seed, { ...around, needsScratch: around.needsScratch || !!state });
  // A case's files are committed, so one that the project has not committed is left out.
  if (asked.some(file => !facts.isCommitted(file))) delete lasting.files;
  if (!state) return lasting;
  const { expect, ...given } = lasting;
  return { ...given, files: { ...state, ...given.files }, expect };
}

export function caseOfSession(seed: SessionSeed, saving: Saving): StepsCase {
  const { project, moments, files } = seed;
  const { places, machine } = saving;
  const sources = sourcesOf(files, project, userSettingsOn(machine));
  const events = ['SessionStart', ...moments.flatMap(({ step }) => eventsOfStep(step))];
  const hooks = hooksFrom(sources, saving).filter(({ event }) => events.includes(event));
  const meetsHook = (step: Step) =>
    eventsWithHooks(step, { ...saving.configuration, hooks }, places, tryRegex).length > 0;
  const made = sessionCase(moments, places, withNeededFiles(hooks, moments, saving), meetsHook);
  // A case asks no model.
  const asksModel = hooks.some(({ handler }) => handler?.type === 'prompt' || handler?.type === 'agent');
  const { steps, ...rest } = made;
  return { ...rest, ...(sources && { sources }), ...(asksModel && { answer: { ok: true } }), steps };
}

/** The case that differs from a new one by its name at most. */
export function duplicateOf(made: Case | StepsCase, present: FoundCase[]): FoundCase | undefined {
  const [asRead] = readCases('', caseFileText([made]));
  const unnamed = (found?: FoundCase) => found && 'case' in found && { ...found.case, name: '' };
  return present.find(found => 'case' in found && isDeepStrictEqual(unnamed(found), unnamed(asRead)));
}
