import { EditRefused } from '../core/configuration/edit/change';
import { BadInput } from '../core/running/dry-run/payload';
import { withWriteLock } from '../node/files/write-lock';
import type { Machine } from '../node/machine';

/** Runs the part of a command that plans and writes, in its turn. A refusal ends the command with its message. */
export async function writing<T>(machine: Machine, work: () => T, signal?: AbortSignal): Promise<T> {
  try {
    return await withWriteLock(machine, work, signal);
  } catch (error) {
    throw error instanceof EditRefused ? new BadInput(error.message) : error;
  }
}
