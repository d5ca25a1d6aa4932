// Holds what real Claude Code made of a case's steps against their dry run.
import { all } from '../../wording';
import type { PlayedStep } from '../cases/step';
import { AGREES, confirmationOf, overruled, type Confirmation, type ConfirmResult } from './confirmation';
import type { SeenEvent, SeenStep } from './steps';

const listed = (events: string[]) => (events.length > 0 ? all(events) : 'nothing');

/** An event that only Claude Code fired has no report of its own, so it counts towards the step's first. */
function withUnforeseen(confirmation: Confirmation, unforeseen: SeenEvent[]): Confirmation {
  const claudeSees = [confirmation, ...unforeseen].flatMap(one => one.claudeSees);
  if (!unforeseen.some(({ blocked }) => blocked)) return { ...confirmation, claudeSees };
  return { ...confirmation, claudeSees, blocked: true, agrees: false, sentence: 'Blocked: a hook refused the call.' };
}

/** The step with what Claude Code did in the place of what was worked out, and how the two differ. */
function confirmStep(played: PlayedStep, seen: SeenStep, version: string) {
  const own = played.events.filter(({ opens }) => !opens);
  const haltsAlike = own.some(({ report }) => report.halted) === seen.halted;
  const differences: string[] = [];
  const failures: string[] = [];
  const unforeseen = seen.events.filter(({ event }) => !own.some(({ report }) => report.event === event));
  const events = own.flatMap(({ request, report }, index) => {
    const real = seen.events.find(({ event }) => event === report.event);
    if (!real) return [];
    const halted = haltsAlike ? report.halted : seen.halted;
    // Once the turn has ended, or in the place of a tool's result, words cannot be told to be a hook's.
    const isUnseen = seen.halted || report.outputs.updatedToolOutput !== undefined;
    const claudeSees = isUnseen ? report.messages.flatMap(({ text, later }) => (later ? [] : text)) : real.claudeSees;
    const confirmation = confirmationOf(report, { ...real, version, halted, claudeSees, caveats: [] });
    if (confirmation.agrees === false)
      differences.push(`on ${report.event}: ${confirmation.sentence} ${confirmation.comparison}`);
    failures.push(...confirmation.failures);
    return {
      request,
      report: overruled(report, index === 0 ? withUnforeseen(confirmation, unforeseen) : confirmation),
    };
  });
  const [expected, fired] = [listed(own.map(({ report }) => report.event)), listed(seen.events.map(one => one.event))];
  if (expected !== fired) differences.push(`it fires ${fired}, and the dry run ${expected}. Go by Claude Code.`);
  const opening = played.events.filter(({ opens }) => opens);
  return { step: { ...played, events: [...opening, ...events], files: seen.files }, differences, failures };
}

export function confirmedSteps(
  played: PlayedStep[],
  { version, steps: seen, why, caveats }: ConfirmResult,
): { steps: PlayedStep[]; real: Confirmation } {
  const common = { version, halted: false, claudeSees: [], caveats };
  if (!seen) {
    const sentence = `This cannot be confirmed in Claude Code. ${why}`;
    const comparison = 'The dry run is not confirmed.';
    return { steps: played, real: { ...common, blocked: null, failures: [], agrees: null, sentence, comparison } };
  }
  const each = played.flatMap((step, index) => (seen[index] ? confirmStep(step, seen[index], version) : []));
  const [difference] = each.flatMap(({ differences }, index) =>
    differences.map(text => `At step ${index + 1}, ${text}`),
  );
  return {
    steps: each.map(({ step }) => step),
    real: {
      ...common,
      blocked: seen.some(({ events }) => events.some(({ blocked }) => blocked)),
      failures: each.flatMap(({ failures }) => failures),
      agrees: !difference,
      sentence: 'The steps were played.',
      comparison: difference ?? AGREES,
    },
  };
}
