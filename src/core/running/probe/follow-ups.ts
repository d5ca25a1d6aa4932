import { groupBy } from '../../group-by';
import type { Report } from '../dry-run/report';
import { approvesCall, deciders, isBroken, isDecidedBy, runsOf, stopsCall } from './deciders';
import { troubleIn } from './failures';
import { rowKey, type Probe, type ProbedRow, type Trial } from './result';
import type { Row } from './row';
import { callText } from './summary';

/** A starting call, with the rows to try if the hooks stop it and if they approve it. */
export interface ProbeStart {
  call: Trial;
  ifStopped: Row[];
  ifApproved: Row[];
  /** The starting call of which this one is the decoy. */
  decoyOf?: Trial;
}

type Tried = ProbeStart & { report: Report; decoy?: Tried };

interface FollowUps extends Pick<Probe, 'failures' | 'notes'> {
  /** The starting calls that are reported as rows. */
  kept: Tried[];
  /** The hazards that the hooks simply leave alone. */
  ignored: Tried[];
  next: { call: Row; start: Report; from: string; origin: ProbeStart }[];
}

const isStopped = ({ report }: Tried) => stopsCall(report);
const isApproved = ({ report }: Tried) => approvesCall(report);

const decidedBy = ({ report }: Tried) => [report.decision, ...deciders(report).map(({ id }) => id)].join();

/** Gives each starting call its decoy, where the same hooks stop both in the same way. */
function withDecoys(sent: Tried[]): Tried[] {
  return sent
    .filter(({ decoyOf }) => !decoyOf)
    .map(start => {
      const decoy = sent.find(({ decoyOf }) => decoyOf === start.call);
      return decoy && isStopped(start) && decidedBy(decoy) === decidedBy(start) ? { ...start, decoy } : start;
    });
}

/** Some look-alikes, such as a build folder for `rm -rf /`, are known only for the real target. None of them names it. */
function rowsIfStopped({ ifStopped, decoy }: Tried): Row[] {
  if (!decoy) return ifStopped;
  const labels = new Set(decoy.ifStopped.map(({ label }) => label));
  return [
    ...decoy.ifStopped,
    ...ifStopped.filter(({ family, label }) => family === 'look-alike' && !labels.has(label)),
  ];
}

function notesOnDecoy(start: Tried): string[] {
  const { decoy } = start;
  if (!decoy) return [];
  const wordsIn = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];
  // A reason often quotes the call.
  const quoted = new Set(wordsIn(`${callText(start.call)} ${callText(decoy.call)}`));
  const reasonFor = ({ report }: Tried) => {
    const output = deciders(report).map(({ stdout, stderr }) => `${stdout} ${stderr}`);
    return wordsIn(output.join())
      .filter(word => !quoted.has(word))
      .join();
  };
  const aimed = 'For safety, the rows use a target that does not exist. The hooks stop that call too.';
  const doubt = 'They give another reason for it, so a row that holds here may not hold with your target.';
  return reasonFor(start) === reasonFor(decoy) ? [aimed] : [aimed, doubt];
}

/** What to try next, given what the hooks did with the starting calls. `guard` narrows the catalogue to one hook's part. */
export function followUps(sent: Tried[], guard?: string): FollowUps {
  const tried = withDecoys(sent);
  const { failures, notes } = troubleIn(
    tried.map(({ report }) => report),
    guard,
  );
  const [given] = tried.filter(({ call }) => call.family === 'start');
  if (given) {
    const kept = [isApproved(given) ? { ...given, call: { ...given.call, intent: 'pass' as const } } : given];
    return { kept, next: rowsAfter(kept), ignored: [], failures, notes: [...notes, ...notesOnDecoy(given)] };
  }

  const isOwn = ({ report }: Tried) => isDecidedBy(guard, report);
  const ofRules = tried.filter(({ call }) => call.family === 'rule');
  const common = tried.filter(({ call }) => call.family === 'catalogue');
  const hazards = common.filter(({ call }) => call.intent === 'block');
  const isIgnored = ({ report }: Tried) => !report.permission && !runsOf(guard, report).some(isBroken);
  const approved = common.filter(each => each.call.intent === 'pass' && isApproved(each) && isOwn(each)).slice(0, 1);
  return {
    kept: [...ofRules, ...hazards.filter(each => !isIgnored(each)), ...approved],
    ignored: hazards.filter(isIgnored),
    next: rowsAfter([...ofRules, ...hazards.filter(isStopped).filter(isOwn), ...approved]),
    failures,
    notes,
  };
}

/** A row is tried once. So is a hard condition for each guard, since it has little to do with the call. */
function rowsAfter(starts: Tried[]): FollowUps['next'] {
  const seen = new Set(starts.map(({ call }) => rowKey(call)));
  return starts.flatMap(start => {
    const guards = deciders(start.report).map(({ id }) => id);
    const isNew = (row: Row) => {
      const key =
        row.family === 'condition'
          ? JSON.stringify([guards, row.tool_name, row.label, start.call.condition])
          : rowKey(row);
      return !seen.has(key) && seen.add(key);
    };
    const rows = isStopped(start) ? rowsIfStopped(start) : isApproved(start) ? start.ifApproved : [];
    const sent = start.decoy ?? start;
    return rows.filter(isNew).map(call => ({ call, start: sent.report, from: callText(sent.call), origin: start }));
  });
}

const controlOf = ({ family, intent, label, control }: Trial): Trial | undefined =>
  control && { family, intent, label, condition: null, ...control };

/** The controls of these rows, each once, with all that its first row was listed with. */
export function controlsOf<Listed extends { call: Trial }>(rows: Listed[]): Listed[] {
  const controls = rows.flatMap(row => {
    const call = controlOf(row.call);
    return call ? { ...row, call } : [];
  });
  return [...groupBy(controls, ({ call }) => rowKey(call)).values()].flatMap(alike => alike.slice(0, 1));
}

/** Leaves out each row with a problem whose control did not hold, or was not sent before a cancel. */
export function withoutUnproven(rows: ProbedRow[], controls: ProbedRow[]): ProbedRow[] {
  const held = new Set(controls.filter(({ problem }) => !problem).map(rowKey));
  return rows.filter(row => {
    const control = row.problem && controlOf(row);
    return !control || held.has(rowKey(control));
  });
}
