// What the guardrails say to one call.
import { below, isWindowsPath, pathFrom, withSlashes } from '../paths';
import { isObject, own, valueAt } from '../spec/shape';
import { approves } from './approves';
import { hazardOf } from './destructive';
import type { Access } from './effects/access';
import { changesOf } from './effects/changes';
import { textAfter } from './effects/earlier-text';
import { accessesOfTool } from './effects/file-tools';
import { readsOf } from './effects/reads';
import { filesFitting, pathOf, UNKNOWN, type Facts } from './facts';
import { pathPatterns } from './path-patterns';
import { HOOK_FILE, isPreset, nameOf, RULE_FILE, type Guardrail, type Outcome, type Preset, type Rule } from './rules';
import { fitsWord, runs } from './runs';
import type { Command, Dialect } from './shell/command';
import { branchesOf, branchIn } from './shell/git';
import { readCall } from './shell/read-call';
import { uncheckedVariables } from './shell/unchecked-variables';

/** The fields of a PreToolUse payload that count. */
export interface Call {
  tool_name: string;
  tool_input: unknown;
  /** By default, the project. */
  cwd?: string;
}

export interface Decision {
  then: Outcome;
  /** One of those that were handed in. It is missing when the hook asks on its own account. */
  guardrail?: Guardrail;
  /** What in the call made it hold, as a sentence. */
  why: string;
}

/** Monitor runs a bash command in the background. */
const DIALECTS: Record<string, Dialect> = { Bash: 'bash', Monitor: 'bash', PowerShell: 'powershell' };
/** The hook's matcher. */
export const GUARDED_TOOLS = 'Bash|PowerShell|Monitor|Edit|Write|NotebookEdit|Read|Grep';

/** Claude may change what guards it only with the person's consent. */
const OWN_FILES: Rule = { changes: [RULE_FILE, HOOK_FILE].flatMap(file => [file, `~/${file}`]), then: 'ask' };

/** One command of a call, or the use of a file tool. */
interface Action {
  command?: Command;
  reads: Access[];
  changes: Access[];
}

/** "maybe" rests on something that is not known before the call runs. */
type Truth = boolean | 'maybe';
interface Match {
  truth: Truth;
  why: string;
}

const both = (one: Truth, other: () => Truth): Truth => (one === true ? other() : one && other() && 'maybe');
const any = (truths: Truth[]): Truth => truths.includes(true) || (truths.includes('maybe') && 'maybe');
const count = (text: string, piece: string) => text.split(piece).length;
const shortened = (text: string) => (text.length > 120 ? `${text.slice(0, 120)}…` : text).replaceAll(UNKNOWN, '…');

function isOnBranch({ branch }: Rule, namesOf: () => string[]): Truth {
  if (!branch) return true;
  const fits = (name: string) => branch.some(pattern => fitsWord(pattern, name) || fitsWord(name, pattern));
  const mayFit = (name: string) => name.includes(UNKNOWN) && fits(name.replaceAll(UNKNOWN, '*')) && 'maybe';
  return any(namesOf().map(name => mayFit(name) || (name !== '' && fits(name))));
}

/** A name such as `$(date +%s)_add.sql` is new, unless a file that is there fits it. */
function isNewName(path: string, facts: Facts): boolean {
  const [, ...endings] = path.split(UNKNOWN);
  return endings.every(text => /^[_-]\w/.test(text)) && filesFitting(path.replaceAll(UNKNOWN, '*'), facts).length === 0;
}

/** The conditions on a file that fits. Git is asked last. */
function holdsFor(rule: Rule, { texts }: Access, path: string, command: Command | undefined, facts: Facts): Truth {
  if (rule.adds) {
    const { before, after } = texts?.(path) ?? { before: '', after: '' };
    if (!rule.adds.some(text => count(after, text) > count(before, text))) return false;
  }
  const branch = () => [branchIn(command ?? { branches: new Map() }, path, facts)];
  return both(isOnBranch(rule, branch), () => {
    if (rule.committed === undefined) return true;
    if (path.includes(UNKNOWN)) return isNewName(path, facts) ? !rule.committed : 'maybe';
    const isCommitted = facts.isCommitted(path);
    return isCommitted === undefined ? 'maybe' : isCommitted === rule.committed;
  });
}

const isAboutFiles = ({ changes, reads, adds }: Rule) => Boolean(changes ?? reads ?? adds);
const changesIn = ({ changes, adds }: Rule) => changes ?? (adds && ['*']);

function* matchesOf(rule: Rule, { command, reads, changes }: Action, facts: Facts): Generator<Match> {
  const isRun = rule.runs ? command !== undefined && any(rule.runs.map(entry => runs(command, entry))) : true;
  if (!isRun) return;
  if (command && !isAboutFiles(rule)) {
    const truth = both(isRun, () => isOnBranch(rule, () => branchesOf(command, facts)));
    yield { truth, why: `It runs ${shortened(command.words.join(' '))}.` };
  }
  const kinds = [['changes', changesIn(rule), changes] as const, ['reads', rule.reads, reads] as const];
  for (const [verb, written, accesses] of kinds) {
    if (!written || accesses.length === 0) continue;
    const patterns = pathPatterns(written, facts);
    // A copy under a name that fits too, such as .env.bak, is guarded in its turn.
    for (const access of accesses.filter(({ copy }) => !copy || patterns.fitting(copy).length === 0))
      for (const path of patterns.fitting(access.path, access.reach)) {
        const truth = both(isRun, () => holdsFor(rule, access, path, command, facts));
        yield { truth, why: `It ${verb} ${shortened(below(facts.project, path) || withSlashes(path))}.` };
      }
  }
}

function* hazardsOf({ command, changes }: Action, facts: Facts): Generator<Match> {
  if (!command) return;
  const why = hazardOf(command, changes, facts);
  if (why) yield { truth: true, why };
  if (command.program !== UNKNOWN) return;
  const [subcommand, ...args] = command.args;
  const guess =
    hazardOf({ ...command, program: 'rm' }, [], facts) ??
    hazardOf({ ...command, program: `git ${subcommand}`, args }, [], facts);
  if (guess) yield { truth: 'maybe', why: guess };
}

/** A guardrail that only may hold asks, whatever it would do otherwise. */
function objectionOf(guardrail: Rule | Preset, actions: Action[], facts: Facts): Decision | undefined {
  let doubt: Decision | undefined;
  for (const action of actions)
    for (const { truth, why } of isPreset(guardrail) ? hazardsOf(action, facts) : matchesOf(guardrail, action, facts)) {
      if (truth === true) return { then: guardrail.then ?? 'block', guardrail, why };
      if (truth) doubt ??= { then: 'ask', guardrail, why: `${why} That depends on a value that is not known yet.` };
    }
  return doubt;
}

function allows(rule: Rule, { command, reads, changes }: Action, facts: Facts): boolean {
  if (command) {
    const isNamed = !isAboutFiles(rule) && rule.runs?.some(entry => approves(entry, command, facts));
    const isSure = (name: string) => !name.includes(UNKNOWN) && rule.branch?.some(pattern => fitsWord(pattern, name));
    const branches = isNamed && rule.branch ? branchesOf(command, facts) : undefined;
    return Boolean(isNamed) && (!branches || (branches.length > 0 && branches.every(isSure)));
  }
  const [written, accesses] = changes.length > 0 ? [changesIn(rule), changes] : [rule.reads, reads];
  if (rule.runs || !written || accesses.length === 0) return false;
  // A search of a folder would read the exceptions in it too.
  if (accesses.some(({ reach }) => reach) && written.some(pattern => pattern.startsWith('!'))) return false;
  const patterns = pathPatterns(written, facts);
  return accesses.every(
    one => patterns.surelyFits(one.path) && holdsFor(rule, one, one.path, undefined, facts) === true,
  );
}

function actionsOf({ tool_name, tool_input, cwd = '.' }: Call, facts: Facts, emptyVariables?: string[]) {
  const input = isObject(tool_input) ? tool_input : {};
  const folder = pathOf(cwd, facts.project, facts);
  const dialect = own(DIALECTS, tool_name);
  if (!dialect) {
    const actions: Action[] = [accessesOfTool(tool_name, input, folder, facts)];
    // Elsewhere than on Windows a backslash is part of a name, and after a link `..` leads elsewhere.
    const unclear = isWindowsPath(facts.project) ? /\.\.[\\/]/ : /\\|\.\.\//;
    const isPlain = !unclear.test(String([input.file_path, input.notebook_path, input.path, input.glob]));
    return { actions, isPlain, isUnderstood: true };
  }
  const { commands, isPlain, isUnderstood } = readCall(
    dialect,
    typeof input.command === 'string' ? input.command : '',
    folder,
    facts,
    emptyVariables,
  );
  const changesBefore = (at: number) => actions.slice(0, at).flatMap(({ changes }) => changes);
  const actions: Action[] = commands.map((command, at) => ({
    command,
    reads: readsOf(command, facts),
    changes: changesOf(
      command,
      facts,
      textAfter(() => changesBefore(at)),
    ),
  }));
  return { actions, isPlain: isPlain && !input.dangerouslyDisableSandbox, isUnderstood };
}

/** `rm -rf $OUT/*` is `rm -rf /*` where nothing has set OUT, so the call is read again in that way. */
function objectionIfEmpty(preset: Preset, call: Call, facts: Facts): Decision | undefined {
  const code = valueAt(call.tool_input, 'command');
  const names = typeof code === 'string' && /[$%]/.test(code) ? uncheckedVariables(code) : [];
  const objection = names.length > 0 ? objectionOf(preset, actionsOf(call, facts, names).actions, facts) : undefined;
  return objection && { ...objection, then: 'ask', why: `${objection.why} That happens if a variable in it is empty.` };
}

/** Undefined when the guardrails have nothing to say, and Claude Code's own permissions decide. */
export function judge(guardrails: readonly Guardrail[], call: Call, machine: Facts): Decision | undefined {
  const [project, home] = [pathFrom(machine.project, '.'), pathFrom(machine.home, '.')];
  // Looking up an alias starts git.
  const isAboutGit = guardrails.some(one => isPreset(one) || one.runs?.some(entry => /^git\b/.test(entry)));
  const facts: Facts = { ...machine, project, home, ...(!isAboutGit && { gitAlias: () => undefined }) };
  const { actions, isPlain, isUnderstood } = actionsOf(call, facts);
  const stopping = guardrails.filter(({ then }) => then !== 'allow');
  const objections = stopping.flatMap(guardrail => objectionOf(guardrail, actions, facts) ?? []);
  const objection = objections.find(({ then }) => then === 'block') ?? objections[0];
  if (objection) return objection;
  const preset = isUnderstood ? stopping.find(isPreset) : undefined;
  const ifEmpty = preset && objectionIfEmpty(preset, call, facts);
  if (ifEmpty) return ifEmpty;

  // Removing a folder further up switches nothing off in silence: without its rules, the hook blocks.
  const changes = actions
    .flatMap(action => action.changes)
    .map(one => (/\.claude/i.test(one.path) ? one : { path: one.path }));
  const ownChange = objectionOf(OWN_FILES, [{ reads: [], changes }], facts);
  if (ownChange) return { then: 'ask', why: `${ownChange.why} That file is part of the guardrails.` };
  if (!isUnderstood && stopping.length > 0)
    return {
      then: 'ask',
      why: 'The guardrails cannot read all of this command: its syntax is wrong, or it is too involved.',
    };
  if (!isPlain || !isUnderstood) return undefined;

  const allowing = guardrails.filter((guardrail): guardrail is Rule => guardrail.then === 'allow');
  const approvals = actions.map(action => allowing.find(rule => allows(rule, action, facts)));
  const [first] = approvals;
  if (!first || approvals.includes(undefined)) return undefined;
  const names = [...new Set(approvals)].flatMap(rule => (rule ? `"${nameOf(rule)}"` : []));
  return { then: 'allow', guardrail: first, why: `It is allowed by ${names.join(' and ')}.` };
}
