import { basename } from 'pathe';
import { BUILTINS, readCommandLine } from '../../configuration/commands/command-line';
import { silencedBy, type Configuration } from '../../configuration/configuration';
import { distinctBy } from '../../group-by';
import { pathFrom } from '../../paths';
import { jsonObjectIn } from '../../running/dry-run/read-output';
import { isObject, own } from '../../spec/shape';
import { either, quote } from '../../wording';
import { settingsOf } from './install';
import type { Blueprint, ProjectFacts, Warning } from './recipe';

/** Why a hook that is written without a fault would still do nothing. */
export function whyIdle(blueprint: Blueprint, { project, policy, ignoredFiles }: Configuration): Warning | undefined {
  const path = pathFrom(project, settingsOf(blueprint));
  const ignored = ignoredFiles.find(({ source }) => source.path === path);
  if (ignored)
    return { problem: `Claude Code will not run this hook until ${basename(path)} is fixed.`, detail: ignored.why };
  const silenced = silencedBy(policy, { path, scope: blueprint.personal ? 'local' : 'project', format: 'settings' });
  return silenced
    ? { problem: 'Claude Code will not run this hook while hooks are off.', detail: silenced }
    : undefined;
}

/** The calls that a command needs, each as its words. One that it tests for, or whose name is worked out, is left alone. */
function callsIn(command: string): { calls: string[][]; movesAway: boolean } {
  const line = readCommandLine(command);
  const all = line.calls.flatMap(({ words, guarded }) => (guarded ? [] : [words.map(({ text }) => text)]));
  const has = (...names: string[]) => all.some(([name = '']) => names.includes(name));
  const movesAway = has('cd', 'pushd');
  if (line.defined.has('PATH') || has('.', 'source')) return { calls: [], movesAway };
  const plainName = movesAway ? /^[\w.+-]+$/ : /^[\w@./+-]+$/;
  const calls = all.filter(([name = '']) => plainName.test(name) && !BUILTINS.has(name) && !line.defined.has(name));
  return { calls, movesAway };
}

/** These have no option that would point them at another folder. */
const PACKAGE_SCRIPT = /^(?:(?:npm|pnpm|yarn|bun) run ([\w:.-]+)|(?:npm|pnpm|yarn) (test))(?: -- .*)?$/;
const NEEDS_A_FILE: [call: RegExp, files: string[]][] = [
  [PACKAGE_SCRIPT, ['package.json']],
  [/^(vue-)?tsc( --noEmit| --build| -b)*$/, ['tsconfig.json']],
  [/^cargo test$/, ['Cargo.toml']],
  [/^go test \.\/\.\.\.$/, ['go.mod', 'go.work']],
  [/^make \w+$/, ['Makefile', 'makefile', 'GNUmakefile']],
];
const NPM_PLACEHOLDER = 'no test specified';

const failing = (cause: string, detail: string): Warning[] => [
  { problem: `${cause}, so the command would fail.`, detail: `${detail}, or name another command.` },
];

/** What each of the recipe's commands lacks: its program, the file that it reads, or its script in package.json. */
export function whyCannotRun(
  { runs = [] }: Blueprint,
  project: ProjectFacts,
  isFound: (program: string) => boolean,
): Warning[] {
  const notFound = ([program = '']: string[]) =>
    isFound(program) ? [] : failing(`${quote(program)} was not found`, 'Install it in the project or on PATH');

  function lacksInProject(call: string): Warning[] {
    const [, files] = NEEDS_A_FILE.find(([pattern]) => pattern.test(call)) ?? [];
    if (files && !files.some(file => project.has(file)))
      return failing(`${quote(call)} finds no ${either(files)} here`, 'Create one');
    const name = PACKAGE_SCRIPT.exec(call)?.slice(1).find(Boolean);
    // Yarn and Bun run a program by its name too, and with Plug'n'Play Yarn keeps programs in no folder.
    if (!name || project.has(`node_modules/.bin/${name}`) || project.has('.pnp.cjs')) return [];
    const scripts = jsonObjectIn(project.read('package.json'))?.scripts;
    const script = isObject(scripts) ? own(scripts, name) : undefined;
    return typeof script === 'string' && !script.includes(NPM_PLACEHOLDER)
      ? callsIn(script).calls.flatMap(notFound)
      : failing(`package.json has no ${quote(name)} script to run`, 'Write one');
  }

  const warnings = runs.map(callsIn).flatMap(({ calls, movesAway }) =>
    calls.flatMap(call => {
      const missing = notFound(call);
      return missing.length > 0 || movesAway ? missing : lacksInProject(call.join(' '));
    }),
  );
  return distinctBy(warnings, ({ problem }) => problem);
}
