import type { Hook } from '../../core/configuration/hook';
import { defaultSample } from '../../core/running/dry-run/default-sample';
import { payloadFor } from '../../core/running/dry-run/samples';
import type { Situation } from '../../core/running/probe/row';
import { situationsFor } from '../../core/running/probe/situations';
import type { EventSpec } from '../../core/spec/event-spec';
import type { JsonObject } from '../../core/spec/shape';
import { placesOn, type Machine } from '../machine';
import { onPath } from '../programs';
import { tryRegex } from '../regex';

/** A hook that is no guard, with its sample and the conditions to run that under. */
export interface SampledHook {
  hook: Hook;
  /** Its paths lie in the project, and each run moves them to its own scratch project. */
  payload: JsonObject;
  situations: Situation[];
}

export function sampledHook(
  event: EventSpec,
  hook: Hook,
  { project, input }: { project: string; input?: JsonObject },
  machine: Machine,
): SampledHook {
  const own = placesOn(machine, project, '');
  const places = { ...own, scratch: own.project };
  const sample = input?.tool_name ? {} : defaultSample(event, hook, places, tryRegex).input;
  const payload = payloadFor(event, { ...sample, ...input }, places);
  return { hook, payload, situations: situationsFor(event, hook, payload, !!onPath('git', machine.env)) };
}

export const runsOf = ({ situations }: SampledHook): number =>
  situations.length + situations.filter(name => name === 'twice' || name === 'second-session').length;
