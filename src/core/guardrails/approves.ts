// Whether an entry of `runs` approves a command. What the command adds to the entry must be known to do no harm.
import { hasWildcard, type Facts } from './facts';
import { fitsWord, wordsOf } from './runs';
import { asCmdlet } from './shell/cmdlets';
import { entryFor, isOption, operands, type ByProgram, type Command } from './shell/command';
import { startedBy } from './shell/wrappers';

/** `added` is what the command has beyond the entry, and `named` is what the entry has after the program. */
type Check = (added: string[], named: string[]) => boolean;

const optionsIn = (added: string[]) =>
  added.filter(arg => isOption(arg) && arg !== '--').map(arg => arg.replace(/=.*/s, ''));

/** No option but these. Short ones may be bundled, and `-5` is always a count. */
function only(letters: string, long: string): (added: string[]) => boolean {
  const known = new RegExp(`^(-[${letters}\\d]+|--(${long.replaceAll(' ', '|')}))$`);
  return added => optionsIn(added).every(option => known.test(option));
}

/** Any option but these, or a start of one. */
const except =
  (letters: string, long: string): Check =>
  added =>
    !optionsIn(added).some(option =>
      option.startsWith('--')
        ? long.split(' ').some(name => `--${name}`.startsWith(option) || option.startsWith(`--${name}`))
        : [...letters].some(letter => option.includes(letter)),
    );

const FIND_TESTS =
  /^-(i?name|i?path|i?regex|type|m(ax|in)depth|[mac](time|min)|newer|size|empty|not|[oa]|or|and|prune|print0?|ls|user|perm|[HLP])$/;
const LISTING = only(
  'arvln',
  'all remotes verbose list show-current contains no-contains merged no-merged points-at sort format color no-color',
);
const GIT_LOOKS = except(
  'O',
  'output ext-diff textconv no-index open-files-in-pager show-signature help contents alternate-refs',
);
/** Given a path outside the project, git diff shows any file, and a test runner runs it. */
const OUTSIDE = /^([~\\/]|\w:[\\/])|(^|[\\/])\.\.([\\/]|$)/;
const GENERAL = only('q', 'help version verbose quiet silent json no-color dry-run check noEmit');
/** An operand such as `CC=x` sets a variable, and one such as `@file` holds more options. */
const hasPlainOperands = (added: string[]) => !operands(added).some(word => /^[@+]|=/.test(word));

const staysInside = (added: string[]) => !added.some(arg => OUTSIDE.test(arg));

const byDefault: Check = added => GENERAL(added) && hasPlainOperands(added) && staysInside(added);

const otherGit: Check = (added, named) =>
  named.length > 0 &&
  only('quv', 'quiet verbose set-upstream dry-run')(added) &&
  !added.some(arg => /^(\+|--$|\.\/?$)|:/.test(arg));

const CHECKS: ByProgram<Check> = [
  [
    'ls|cat|head|tail|wc|pwd|echo|grep|egrep|fgrep|cut|tr|nl|stat|du|df|which|basename|dirname|realpath|diff|cmp|jq|true|whoami|uname|ps|cd|mkdir',
    () => true,
  ],
  ['get-childitem|get-content|get-item|get-location|select-string|test-path|write-output|set-location', () => true],
  ['rg', except('z', 'pre hostname-bin search-zip')],
  ['sort', except('oT', 'output compress-program temporary-directory')],
  ['tree', except('oR', 'output')],
  ['find', added => optionsIn(added).every(option => FIND_TESTS.test(option))],
  ['uniq|xxd', added => only('cdui', 'count')(added) && operands(added).length < 2 && !added.some(hasWildcard)],
  ['sed|gsed', added => only('nE', 'quiet')(added) && /^[\d,$]+p$/.test(operands(added)[0] ?? '')],
  // The first operand is a program, or each is a further task.
  [
    'awk|gawk|mawk|nawk|make|just|rake|task|gradle|gradlew|mvn|mvnw|date|hostname|export|eval|source|.|alias|trap|printf',
    added => GENERAL(added) && operands(added).length === 0,
  ],
  [
    'git status|git diff|git log|git show|git blame|git shortlog|git describe|git grep|git ls-files|git ls-tree|git rev-parse|git rev-list|git merge-base|git show-ref',
    (added, named) => GIT_LOOKS(added, named) && staysInside(added),
  ],
  // With a name after them, these create or change something.
  [
    'git branch|git tag',
    (added, named) =>
      LISTING(added) &&
      !added.some(arg => /^--(format|sort|points-at)$/.test(arg)) &&
      (operands(added, /^--(no-)?(contains|merged)$/).length === 0 ||
        [...named, ...added].some(arg => /^(-l|--list)$/.test(arg))),
  ],
  [
    'git config|git symbolic-ref',
    (added, named) =>
      only('l', 'list')(added) && (operands(added).length === 0 || named.some(word => /^(--)?get/.test(word))),
  ],
  [
    'git remote|git stash|git reflog|git worktree|git submodule|git notes|git bisect',
    (added, named) => only('v', 'verbose')(added) && (operands(named).length > 1 || operands(added).length === 0),
  ],
  ['git add|git commit', only('Aamuqv', 'all message update quiet verbose')],
];

function approvesWords([name, ...named]: string[], command: Command, facts: Facts): boolean {
  const [program = '', ...written] = command.words;
  if (command.isPowerShell ? name?.toLowerCase() !== program.toLowerCase() : name !== program) return false;
  const isGit = /^git( |$)/.test(command.program);
  const added = isGit && written[0] === '--no-pager' && named[0] !== written[0] ? written.slice(1) : [...written];

  // The entry's words come first and in its order, since another order may mean something else.
  for (const word of named) {
    const given = added.shift();
    if (given === undefined || !fitsWord(word, given) || (isOption(given) && !isOption(word))) return false;
  }
  if (added.length === 0) return true;
  // A bare "git" would approve its options too, such as -c.
  if (isGit && named.length === 0 && isOption(added[0] ?? '')) return false;
  const check = entryFor(CHECKS, command) ?? (isGit ? otherGit : byDefault);
  // What a wrapper starts must be approved in its turn, so only the wrapper's own words are at stake.
  const [started] = startedBy(command, facts);
  const inner = started && 'words' in started && command.program !== 'find' ? started.words.length : 0;
  return check(added.slice(0, Math.max(0, added.length - inner)), named);
}

export function approves(entry: string, command: Command, facts: Facts): boolean {
  // Arguments that come through a pipe may be anything.
  if (command.parent?.program === 'xargs' || command.listers.length > 0) return false;
  const words = command.isPowerShell ? asCmdlet(wordsOf(entry)) : wordsOf(entry);
  // "uv run pytest" approves the pytest that uv starts, and no other.
  for (let outer = command.parent; outer; outer = outer.parent) {
    const rest = words.slice(outer.words.length - command.words.length);
    if (approvesWords(words, outer, facts) && approvesWords(rest, command, facts)) return true;
  }
  return approvesWords(words, command, facts);
}
