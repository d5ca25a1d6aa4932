import { basename } from 'pathe';
import { hookName } from '../../configuration/hook';
import { below } from '../../paths';
import type { StepsCase } from '../../running/cases/case-shape';
import { gist, pretending, withoutProofs, type Surroundings } from '../../running/cases/new-case';
import { withPlaceholders } from '../../running/cases/placeholders';
import type { Step } from '../../running/cases/step';
import { mapStrings, type Places } from '../../running/dry-run/samples';
import { masked } from '../../secrets';
import { valueAt } from '../../spec/shape';
import { mainValue, shorten } from '../../wording';
import { LONGEST_TEXT } from '../outcomes/outcome';
import type { Moment } from './moments';

/** Several calls of real sessions, oldest first. */
export interface SessionSeed {
  project: string;
  moments: Moment[];
  /** The files of the hooks that took part. */
  files: string[];
}

const LONGEST_FILE = 20_000;
/** No pattern knows every secret, so nothing is taken from these that the call itself does not hold. */
const SECRET_FILE = /^\.env|\.(pem|key)$|secret|credential/i;
/** Their results follow from the scratch files. */
const APPLIED = ['Write', 'Edit'];

const textAt = (value: unknown, path: string) => [valueAt(value, path)].find(text => typeof text === 'string');
const isOnSecrets = ({ input }: Step) => SECRET_FILE.test(basename(textAt(input, 'file_path') ?? ''));

/** The files as they must be at the start for each Edit to find its old text. */
function startingFiles(steps: Step[]): Record<string, string> {
  const [atStart, now] = [new Map<string, string>(), new Map<string, string>()];
  for (const step of steps) {
    const path = /^<project>\/(.+)/.exec(textAt(step.input, 'file_path') ?? '')?.[1];
    if (!path || !APPLIED.includes(step.tool ?? '')) continue;
    const [content, old = '', replacement = ''] = ['content', 'old_string', 'new_string'].map(name =>
      textAt(step.input, name),
    );
    const original = isOnSecrets(step) ? undefined : textAt(step.result, 'originalFile');
    const add = (text: string) => [atStart, now].forEach(files => files.set(path, (files.get(path) ?? '') + text));
    if (!now.has(path) && original && original.length <= LONGEST_FILE) add(original);
    if (!(now.get(path) ?? '').includes(old)) add(`${old}\n`);
    if (step.expect?.blocked || step.fails !== undefined) continue;
    now.set(path, content ?? (old ? (now.get(path) ?? '').split(old).join(replacement) : replacement));
  }
  return Object.fromEntries(atStart);
}

function shortened(step: Step): Step {
  const cut = (text: string) => text.slice(0, LONGEST_TEXT);
  const keepsResult = !APPLIED.includes(step.tool ?? '') && !isOnSecrets(step);
  return {
    ...step,
    result: keepsResult ? mapStrings(step.result, cut) : undefined,
    fails: step.fails && cut(step.fails),
  };
}

function nameOf([first, ...rest]: Step[]): string {
  const subject = first?.prompt ?? (mainValue(first?.tool ?? '', first?.input) || 'a call');
  return `${shorten(subject.replace(/<\w+>\//g, ''), 50)}${rest.length > 0 ? ' and what follows' : ''}`;
}

/** A case that holds nothing of this machine and no secret, and expects what happened. */
export function sessionCase(
  moments: Moment[],
  places: Places,
  { gates, scripts, git }: Surroundings,
  meetsHook: (step: Step) => boolean,
): StepsCase {
  const isByGate = ({ blockedBy }: Moment) => gates.some(gate => blockedBy.join().includes(hookName(gate)));
  const proofsFail = moments.some(isByGate);
  const sessions = [...new Set(moments.map(({ session }) => session))];

  const steps = masked(moments).map((moment, index): Step => {
    const { expect, ...step } = moment.step;
    const said = expect.claudeSees?.flatMap(text => gist(isByGate(moment) ? withoutProofs(text) : text, places));
    // Proofs are pretended for the whole case, so a stop that passed once they held cannot be told.
    const restsOnProofs = proofsFail && step.stop !== undefined && !expect.blocked;
    const expectsNothing = restsOnProofs || (!expect.blocked && !said?.length && !meetsHook(step));
    return withPlaceholders(
      {
        ...step,
        session: sessions.length > 1 ? `session ${sessions.indexOf(moments[index]?.session) + 1}` : undefined,
        cwd: below(places.project, moment.cwd) || undefined,
        expect: expectsNothing ? undefined : { ...expect, claudeSees: said?.length ? [...new Set(said)] : undefined },
      },
      places,
    );
  });

  const files = startingFiles(steps);
  const made: StepsCase = {
    name: nameOf(steps),
    git,
    scratchProject: scripts.length > 0 ? scripts : undefined,
    env: gates.length > 0 ? pretending(proofsFail) : undefined,
    files: Object.keys(files).length > 0 ? files : undefined,
    steps: steps.map(shortened),
  };
  return JSON.parse(JSON.stringify(made)) as StepsCase;
}
