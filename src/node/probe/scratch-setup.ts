// What a probe's scratch project holds, and which failures come from what it lacks.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Reading } from '../../core/checking/code/reading';
import type { Hook } from '../../core/configuration/hook';
import type { Facts } from '../../core/guardrails/facts';
import { judge, type Call } from '../../core/guardrails/judge';
import { isPreset } from '../../core/guardrails/rules';
import { below } from '../../core/paths';
import type { GitState } from '../../core/running/cases/case-shape';
import { withFolders, withPlaceholders } from '../../core/running/cases/placeholders';
import { writtenNames } from '../../core/running/cases/written-names';
import { FILE_NAME } from '../../core/running/cases/written-names';
import type { HandlerReport } from '../../core/running/dry-run/report';
import type { Places } from '../../core/running/dry-run/samples';
import { guardrailsOf } from '../../core/running/probe/hook-code';
import { gitStateOf } from '../cases/lasting';
import { savedReading, savedReadings } from '../check/disk-facts';
import { absolutePath, statsOf } from '../files/paths';
import type { Machine } from '../machine';
import { onPath } from '../programs';

export interface ScratchSetup {
  /** Paths to copy from the project, besides `.claude`. */
  more: string[];
  git?: GitState;
}

const PROJECT_TOOLS =
  /\b(npm|npx|pnpm|yarn|bunx|make|just|cargo|go (test|vet|build)|pytest|tsc|mvn|gradlew?|mix|dotnet)\b/;
const NEEDS_HISTORY = /\bgit\W+(push|pull|fetch)\b|\bgh\W+(pr|issue|run)\b|\borigin\/|HEAD[~^]/;
const IMPORTS_PACKAGE = /\b(from |require\(|import\()["'](?!node:)[@\w]/;
const CHANGES_PACKAGES = /\b(npm|pnpm|yarn|bun)\b\W+(ci|i|install)\b/;
const PATH_LIKE = new RegExp(`${FILE_NAME}(?:/${FILE_NAME})*`, 'gu');
const PATH_WITH_SPACES = new RegExp(`${FILE_NAME}(?:[/ ]${FILE_NAME})*`, 'gu');
/** Secrets, git's own files and what hooks write. */
const NEVER_COPIED = /(^|\/)(\.env|\.git(\/|$)|\.\.\/)|\.(log|jsonl|pem|key)$/;
const LARGEST_COPIED = 1_000_000;

export function mayCopy(project: string, path: string): boolean {
  const stats = NEVER_COPIED.test(path) ? undefined : statsOf(join(project, path));
  return !!stats?.isFile() && stats.size <= LARGEST_COPIED;
}

/** Whatever may be a path. One with spaces is found where quotes or other marks set it apart. */
const pathsIn = (text: string) => [...new Set([PATH_LIKE, PATH_WITH_SPACES].flatMap(shape => text.match(shape) ?? []))];

/** The files of the project that the code names, such as a list of rules. A path may start with a variable. */
function filesNamedIn({ live }: Reading, project: string): string[] {
  const words = pathsIn(live).filter(word => /\.\w+$/.test(word));
  const paths = words.flatMap(word => [word, word.slice(word.indexOf('/') + 1)]);
  return paths.filter(path => mayCopy(project, path));
}

function pathsNeededBy(reading: Reading, project: string): string[] {
  const files = [...reading.units.map(({ whole }) => whole.file.path), ...reading.unread.map(({ script }) => script)];
  const scripts = files.flatMap(file => (file && below(project, file)) ?? []);
  // The packages are linked and not copied, so a hook that installs them does not get them.
  const needsPackages = IMPORTS_PACKAGE.test(reading.live) && !CHANGES_PACKAGES.test(reading.live);
  return [
    ...scripts.map(script => (dirname(script) === '.' ? script : dirname(script))),
    ...filesNamedIn(reading, project),
  ]
    .filter(path => !/^(\.claude|node_modules)(\/|$)/.test(path))
    .concat(needsPackages ? 'node_modules' : [])
    .filter(path => path && existsSync(join(project, path)));
}

/** A guard may ask whether a file is committed. All that a scratch project holds is, so no other is copied. */
function ifCommitted(file: string, facts: Facts): string[] {
  const path = below(facts.project, file);
  return path && mayCopy(facts.project, path) && facts.isCommitted(file) ? [path] : [];
}

/** The files of which a call makes the hooks' guardrails ask whether they are committed. */
export function filesAskedOfGit(hooks: Hook[], call: Call, facts: Facts, machine: Machine): string[] {
  const rules = hooks
    .flatMap(hook => guardrailsOf(savedReading(hook, facts.project, machine)))
    .flatMap(one =>
      isPreset(one) || one.committed === undefined ? [] : { ...one, branch: undefined, then: 'ask' as const },
    );
  if (rules.length === 0) return [];
  const asked = new Set<string>();
  // With no answer, a rule goes on to the next file.
  judge(rules, call, { ...facts, isCommitted: path => void asked.add(path) });
  return [...asked];
}

/** A scratch project in which these hooks find their code, and the files of a call, on the project's branch. */
export function scratchSetupFor(hooks: Hook[], facts: Facts, machine: Machine, targets: string[] = []): ScratchSetup {
  const { project } = facts;
  const readings = savedReadings(hooks, project, machine);
  const written = writtenNames(readings);
  const isState = (path: string) =>
    written.has(basename(path)) && mayCopy(project, path) && !facts.isCommitted(absolutePath(project, path));
  const code = readings.flatMap(reading => pathsNeededBy(reading, project)).filter(path => !isState(path));
  const more = [...new Set([...code, ...targets.flatMap(file => ifCommitted(file, facts))])];
  return { more, git: onPath('git', machine.env) ? gitStateOf(facts) : undefined };
}

/** Moves the paths in a value from one set of folders to another. */
export const relocated = <T>(value: T, from: Places, to: Places): T => withFolders(withPlaceholders(value, from), to);

/** The paths that a hook complains of, which the project has and its copy lacks. */
export function lackingIn(copy: string, project: string, { stdout, stderr }: HandlerReport): string[] {
  const words = pathsIn(`${stderr}\n${stdout}`.replaceAll(copy, '\n.'));
  const named = words.filter(word => /\w/.test(word) && /[./]/.test(word));
  const packages = /Cannot find (package|module) '[@\w]/.test(stderr) ? ['node_modules'] : [];
  return [...named, ...packages]
    .filter(path => existsSync(absolutePath(project, path)) && !existsSync(absolutePath(copy, path)))
    .map(path => path.replace(/^\.\//, ''));
}

/** Whether a hook starts a tool that needs the whole project or its remote, and so fails in any scratch project. */
export const buildsProject = (reading: Reading | undefined): boolean =>
  [PROJECT_TOOLS, NEEDS_HISTORY].some(pattern => pattern.test(reading?.live ?? ''));
