import { eventNamed } from './events';

/** The matcher under which a hook is listed: `*` for any, and none on an event that takes none. */
export const branchOf = (event: string, matcher: string | undefined): string | undefined =>
  eventNamed(event)?.matcher ? matcher || '*' : undefined;
