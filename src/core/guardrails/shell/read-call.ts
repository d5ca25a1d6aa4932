import { isWindowsPath, withSlashes } from '../../paths';
import { baseName, type Facts } from '../facts';
import { readBash } from './bash';
import type { Dialect, Reading, State } from './command';
import { readPowerShell } from './powershell';

const MOST_STEPS = 50_000;
const MOST_DEPTH = 100;

/** The variables that are known before a call sets any. */
function variablesOf({ home, project }: Facts, empty: string[]): State['variables'] {
  const known = { HOME: home, USERPROFILE: home, USER: baseName(home), CLAUDE_PROJECT_DIR: project };
  const windows = {
    SYSTEMDRIVE: 'C:',
    SYSTEMROOT: 'C:/Windows',
    WINDIR: 'C:/Windows',
    PROGRAMFILES: 'C:/Program Files',
  };
  const all = Object.entries(isWindowsPath(home) ? { ...known, ...windows } : known);
  // PowerShell looks for a name in upper case.
  const variables = new Map(empty.flatMap(name => [name, name.toUpperCase()]).map(name => [name, ['']]));
  // As `~`, the home folder stays one word whatever its name.
  for (const [name, value] of all) variables.set(name, [value === home ? '~' : withSlashes(value)]);
  return variables;
}

/** Every command that the text would start, in order. The variables in `empty` are so until the call sets them. */
export function readCall(dialect: Dialect, text: string, cwd: string, facts: Facts, empty: string[] = []): Reading {
  let [steps, depth] = [0, 0];
  const reading: Reading = {
    facts,
    commands: [],
    isPlain: true,
    isUnderstood: true,
    follow: (inner, code, state, streams) =>
      reading.step(state, () => (inner === 'bash' ? readBash : readPowerShell)(code, state, streams, reading)),
    step(state, work) {
      if (++steps > MOST_STEPS) throw new RangeError('Too many steps.');
      if (depth >= MOST_DEPTH) {
        reading.isUnderstood = false;
        return [state];
      }
      depth++;
      const ends = work();
      depth--;
      return ends;
    },
  };
  const state = {
    cwd,
    previous: cwd,
    pushed: [],
    variables: variablesOf(facts, empty),
    functions: new Map(),
    branches: new Map(),
  };
  try {
    reading.follow(dialect, text, state, { input: [], output: [] });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    reading.isUnderstood = false;
  }
  return reading;
}
