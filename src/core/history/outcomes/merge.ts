import type { Extra, Note, Told } from './notes';
import type { Outcome } from './outcome';

/** A note with what its line says of time and place. */
export type PlacedNote = Note & { place: Pick<Outcome, 'id' | 'time' | 'session' | 'agent' | 'cwd' | 'origin'> };

/** The lines of one firing lie close together. */
const REACH = 40;
const EMPTY = {
  result: 'ok',
  command: null,
  exitCode: null,
  durationMs: null,
  message: '',
  stdout: '',
  stderr: '',
} as const;

/** One outcome for each run of a hook, from the notes of one transcript in the order written. */
export function mergeNotes(notes: readonly PlacedNote[]): Outcome[] {
  const outcomes: Outcome[] = [];
  const promised = new Map<Outcome, Extra[]>();
  /** Outcomes that only an extra or a feedback line has told of so far. */
  const loose = new Set<Outcome>();
  const add = (place: PlacedNote['place'], told: Told, suffix = '') => {
    const outcome = { ...EMPTY, ...place, ...told, id: place.id + suffix };
    outcomes.push(outcome);
    return outcome;
  };
  const ofFiring = ({ event, toolUseId }: Told) =>
    outcomes.slice(-REACH).filter(other => other.event === event && other.toolUseId === toolUseId);
  const append = (outcome: Outcome, text = '') => {
    if (!outcome.message.includes(text)) outcome.message = `${outcome.message}\n${text}`.trim();
  };

  for (const note of notes) {
    const { place, told } = note;
    if (note.kind === 'summary') {
      completeStop(note, ofFiring(told)).forEach((outcome, index) => add(place, outcome, `.${index}`));
    } else if (note.kind === 'feedback') {
      loose.add(add(place, told));
    } else if (note.kind === 'extra') {
      const owner = outcomes
        .slice(-REACH)
        .findLast(other => other.event === told.event && promised.get(other)?.includes(note.extra));
      const objector = ofFiring(told).findLast(
        other => other.result !== 'ok' && other.exitCode === null && !other.timeoutMs,
      );
      const giver = owner ?? objector;
      if (giver && told.contextLength) giver.contextLength = told.contextLength;
      if (owner) promised.set(owner, promised.get(owner)?.filter(extra => extra !== note.extra) ?? []);
      if (owner && told.result === 'blocked') owner.result = 'blocked';
      else if (!owner && objector) append(objector, told.message);
      else if (!owner) loose.add(add(place, told));
    } else {
      const last = outcomes.at(-1);
      const isRetold = last && loose.has(last) && last.event === told.event && told.result !== 'ok';
      // A JSON block has no line of its own output, so its notice or its feedback comes first.
      if (isRetold && (last.message === told.message || (last.toolUseId === told.toolUseId && !told.command))) {
        const earlier = last.message;
        append(Object.assign(last, told), earlier);
        loose.delete(last);
      } else promised.set(add(place, told), note.promises ?? []);
    }
  }
  return outcomes;
}

/** A Stop summary lists every hook that ran. These are the ones that no earlier line has told of. */
function completeStop({ told, hooks, blocks }: Extract<Note, { kind: 'summary' }>, earlier: Outcome[]): Told[] {
  const unclaimed = [...earlier];
  const untold = hooks.filter(({ command }) => !take(unclaimed, outcome => outcome.command === command));
  // Hooks with a status message go by that here, and HTTP hooks that failed have no name elsewhere.
  for (const { result } of unclaimed) if (result !== 'ok') take(untold, hook => hook.durationMs === null);

  const newBlocks = blocks.filter(block => !earlier.some(({ message }) => message.includes(block.message ?? '')));
  const blocked = newBlocks.map(block => {
    const hook =
      take(untold, ({ command }) => command === block.command) ?? take(untold, ({ durationMs }) => durationMs === null);
    return { ...block, command: block.command ?? hook?.command ?? null, durationMs: hook?.durationMs ?? null };
  });
  return [...blocked, ...untold.map(hook => ({ ...told, ...hook }))];
}

function take<T>(items: T[], test: (item: T) => boolean): T | undefined {
  const index = items.findIndex(test);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}
