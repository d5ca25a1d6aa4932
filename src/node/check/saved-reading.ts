import type { Reading } from '../../core/checking/code/reading';
import { readingOf } from '../../core/checking/code/remembered';
import type { Hook } from '../../core/configuration/hook';
import { ProjectReader } from '../files/project-reader';
import type { Machine } from '../machine';
import { diskFacts } from './disk-facts';

/** The reading of a command hook's code as it is saved, which is what a run starts. No rule's setting bears on it. */
export function savedReading(hook: Hook, project: string, machine: Machine): Reading | undefined {
  if (hook.handler?.type !== 'command') return undefined;
  return readingOf(hook, hook.handler, { project, home: machine.home }, diskFacts(new ProjectReader(machine)));
}
