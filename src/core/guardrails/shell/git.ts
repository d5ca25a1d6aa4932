// Git's own options, and the branch that a command acts on.
import { isInside } from '../../paths';
import { own } from '../../spec/shape';
import { pathOf, UNKNOWN, type Facts } from '../facts';
import { has, isOneOf, operandPlaces, operands, valuesOf, type Command, type State } from './command';

const GLOBAL_OPTION = /^(-[cC]|--git-dir|--work-tree|--namespace|--config-env)$/;
/** An alias cannot hide one of git's own, so these are not looked up. */
const USUAL_SUBCOMMANDS =
  'add|am|apply|bisect|blame|branch|cat-file|checkout|cherry-pick|clean|clone|commit|config|describe|diff|fetch|grep|' +
  'help|init|log|ls-files|ls-remote|ls-tree|merge|merge-base|mv|pull|push|rebase|reflog|remote|reset|restore|rev-list|' +
  'rev-parse|revert|rm|shortlog|show|show-ref|stash|status|submodule|switch|symbolic-ref|tag|worktree';
/** The short options that take the rest of their word as a value. */
const VALUED_LETTERS = { checkout: 'bB', switch: 'cC', commit: 'mFCct', push: 'o', clean: 'e', restore: 's' };

/** `-bfix` is `-b fix`, and holds no `-f`. */
function spacedOut(subcommand: string, args: string[]): string[] {
  const letters = own(VALUED_LETTERS, subcommand);
  const joined = letters && new RegExp(`^(-[^-${letters}]*[${letters}])(.+)$`, 's');
  return joined ? args.flatMap(arg => joined.exec(arg)?.slice(1) ?? arg) : args;
}

/** With its subcommand in `program` and the folder of `-C` in `cwd`. For an alias, also the code that it runs. */
export function asGit(command: Command, state: State, facts: Facts): { command: Command; alias?: string } {
  const [place = command.args.length] = operandPlaces(command.args, GLOBAL_OPTION);
  const [options, [subcommand = '', ...args]] = [command.args.slice(0, place), command.args.slice(place)];
  const gitFolders = [...(state.variables.get('GIT_DIR') ?? []), ...valuesOf(options, /^--git-dir$/)];
  const folders = [...valuesOf(options, /^-C$/), ...gitFolders.slice(-1).map(one => one.replace(/\.git\/?$/, '.'))];
  const cwd = folders.reduce((from, folder) => pathOf(folder, from, facts), command.cwd);
  const git = { ...command, program: `git ${subcommand}`.trim(), args: spacedOut(subcommand, args), cwd };
  if (isOneOf(USUAL_SUBCOMMANDS, subcommand) || !/^\w[\w-]*$/.test(subcommand)) return { command: git };
  const [given] = valuesOf(options, /^-c$/).flatMap(one => one.split(`alias.${subcommand}=`).slice(1));
  const alias = given ?? facts.gitAlias(cwd, subcommand);
  return { command: git, alias: alias?.replace(/^!?/, mark => (mark ? '' : 'git ')) };
}

type Known = Pick<Command, 'branches'>;

/** A worktree that the call adds is not on the disk yet. */
function rootOf({ branches }: Known, path: string, facts: Facts): string {
  const roots = [...branches.keys()].filter(root => isInside(root, path));
  return [...roots, facts.checkoutOf(path)?.root ?? ''].sort((a, b) => b.length - a.length)[0] || path;
}

/** The branch of the work tree that holds the path, by the time that the command runs. */
export function branchIn(known: Known, path: string, facts: Facts): string {
  const switched = known.branches.get(rootOf(known, path, facts))?.[0];
  return switched ?? (path.includes(UNKNOWN) ? UNKNOWN : (facts.checkoutOf(path)?.branch ?? ''));
}

const NEW_BRANCH = /^(-[a-z]*[bBcC]|--(force-)?create|--orphan)$/;

/** Git takes the name for a branch if it has one, and else for a path. */
function restoresFiles(name: string, cwd: string, facts: Facts): boolean {
  const inRepository = (file: string) => facts.textOf(pathOf(file, facts.checkoutOf(cwd)?.repository ?? cwd, facts));
  if (inRepository(`refs/heads/${name}`) ?? inRepository('packed-refs')?.includes(` refs/heads/${name}\n`))
    return false;
  const path = pathOf(name, cwd, facts);
  return /^(\.|HEAD$)|\*|\.[a-z]{2,4}$/.test(name) || (facts.namesIn(path) ?? facts.textOf(path)) !== undefined;
}

function switchedTo(command: Command, facts: Facts): string | undefined {
  const { program, args, cwd } = command;
  if (!isOneOf('git checkout|git switch|git rebase|git branch|gh', program)) return undefined;
  const [first, ...others] = operands(args, /^(--onto|-[sXx])$/);
  if (program === 'git rebase') return others[0];
  if (program === 'git branch') {
    const renamesThis = others.length === 0 || first === branchIn(command, cwd, facts);
    return has(args, '-m', '-M', '--move') && renamesThis ? (others[0] ?? first) : undefined;
  }
  if (program === 'gh') return first === 'pr' && others[0] === 'checkout' ? UNKNOWN : undefined;
  const [created] = valuesOf(args, NEW_BRANCH);
  if (created !== undefined) return created;
  if (has(args, '--detach', '-d')) return '';
  if (first === undefined || others.length > 0 || args.slice(0, -1).includes('--')) return undefined;
  if (first === '-' || first === '@{-1}') return command.branches.get(rootOf(command, cwd, facts))?.[1] ?? UNKNOWN;
  if (has(args, '-t', '--track')) return first.replace(/^[^/]+\//, '');
  return program === 'git checkout' && restoresFiles(first, cwd, facts) ? undefined : first;
}

/** The state after a command that may switch a branch, or add a worktree on one. */
export function afterGit(command: Command, state: State, facts: Facts): State {
  const { program, args, cwd } = command;
  const withBranches = (root: string, names: string[]) => ({
    ...state,
    branches: new Map(state.branches).set(root, names),
  });
  if (program === 'git worktree' && args[0] === 'add') {
    const [, folder = '', branch = ''] = operands(args, NEW_BRANCH);
    return withBranches(pathOf(folder, cwd, facts), [valuesOf(args, NEW_BRANCH)[0] ?? branch]);
  }
  const branch = switchedTo(command, facts);
  if (branch === undefined) return state;
  return withBranches(rootOf(command, cwd, facts), [branch, branchIn(command, cwd, facts)]);
}

/** A push acts on its destinations, in which `*` stands for any. Other commands act on the branch of their folder. */
export function branchesOf(command: Command, facts: Facts): string[] {
  const { program, args, cwd } = command;
  const current = branchIn(command, cwd, facts);
  if (program !== 'git push') return [current];
  if (has(args, '--all', '--mirror', '--branches')) return ['*'];
  const refspecs = operands(args, /^(-o|--push-option|--repo|--receive-pack|--exec)$/).slice(1);
  if (refspecs.length === 0) return has(args, '--tags') ? [] : [current];
  return refspecs.map(refspec => {
    const destination = refspec.replace(/^\+?(.*:)?((refs\/)?heads\/)?/, '');
    return /^(HEAD|@)$/.test(destination) ? current : destination || '*';
  });
}
