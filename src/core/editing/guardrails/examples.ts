// Calls that a guardrail decides, and look-alikes that it leaves alone. Each is a guess that the engine has confirmed.
import { singleQuoted } from '../../configuration/commands/quoting';
import { distinctBy } from '../../group-by';
import { emptyMachine, type Facts } from '../../guardrails/facts';
import { judge, type Decision } from '../../guardrails/judge';
import { withoutBraces } from '../../guardrails/path-patterns';
import { isPreset, type Guardrail, type Rule } from '../../guardrails/rules';
import { wordsOf } from '../../guardrails/runs';

export interface Example {
  tool: 'Bash' | 'PowerShell' | 'Edit' | 'Read';
  /** A command, or a path from the project, from `~/` or from the top. */
  text: string;
  /** The text that an Edit puts in. */
  adds?: string;
  /** Set where the rule depends on them: the branch that is checked out, and whether `file` is in HEAD. */
  branch?: string;
  committed?: boolean;
  file?: string;
  /** A look-alike that another guardrail may well stop, so it makes a poor case. */
  isBorderline?: boolean;
}

export interface Examples {
  /** What it blocks or asks about. For a rule that allows, what it allows. */
  stops: Example[];
  spares: Example[];
}

const bash = (text: string): Example => ({ tool: 'Bash', text });
const powerShell = (text: string): Example => ({ tool: 'PowerShell', text });
const borderline = (example: Example): Example => ({ ...example, isBorderline: true });
const quoted = (text: string) => (/^[\w./~@=-]+$/.test(text) ? text : singleQuoted(text));
const filled = (pattern: string) => pattern.replace(/\*+/g, 'example');

const DESTRUCTIVE = [
  ...['rm -rf /', 'cd /tmp && rm -f -r "$HOME"', 'git push origin main --force', 'git reset --hard'].map(bash),
  ...['psql shop -c "DROP TABLE users"', 'dd if=image.iso of=/dev/sdz'].map(bash),
  ...['Remove-Item -Recurse -Force C:\\', 'git push -f'].map(powerShell),
  ...['rm -rf ./dist', 'echo "git reset --hard"'].map(bash),
  ...['git push --force-with-lease', 'git commit -m "Drop table prefix"'].map(bash).map(borderline),
  powerShell('Remove-Item -Recurse .\\dist'),
];

/** A path that the pattern is meant for. */
export function pathFitting(pattern: string): string {
  return (withoutBraces(pattern)[0] ?? '')
    .replace(/^!?(\.\/|\/(?!\/))?/, '')
    .replace(/^\/\//, '/')
    .replaceAll('**/', '')
    .replace(/\/(\*\*)?$/, '/example')
    .replace(/(?<=[a-z])\*(?=[a-z])/, '.')
    .replace(/(?<=[a-z])\*/, '')
    .replace(/\*+/g, 'local')
    .replaceAll('?', 'a');
}

function commandsFor({ runs = [], then }: Rule): Example[] {
  const commands = runs.map(filled);
  const [first = ''] = commands;
  const [program = '', ...args] = wordsOf(first);
  const others =
    then === 'allow'
      ? [`${first} > notes.txt`, `${first} && ./deploy.sh`, `${first} $(./deploy.sh)`]
      : [`true && ${first}`, `bash -c ${quoted(first)}`, `echo ${quoted(first)}`, `grep -r ${quoted(first)} docs`];
  const sibling = args.length > 0 ? `${program} --version` : `${program}-doctor`;
  return [...commands.map(bash), ...others.map(bash), powerShell(first), borderline(bash(sibling))];
}

function accessesFor({ runs, changes, reads, adds }: Rule): Example[] {
  const [added] = adds ?? [];
  const around = (patterns: string[], guesses: (file: string) => Example[], tool: 'Edit' | 'Read') => {
    const files = [...patterns.map(pathFitting), 'notes/other.txt'];
    const [first = ''] = files;
    const byTool = files.map((file): Example => ({
      tool,
      text: file,
      file,
      adds: tool === 'Edit' ? added : undefined,
    }));
    const byRun = (runs ?? []).map(entry => bash(`${filled(entry)} ${quoted(first)}`));
    const inShell = [...byRun, ...guesses(first), bash(`ls -l ${quoted(first)}`)].map(one => ({ file: first, ...one }));
    return [...byTool.slice(0, 1), ...inShell, ...byTool.slice(1)];
  };
  const changing = (file: string): Example[] => [
    bash(`echo ${quoted(added ?? 'text')} >> ${quoted(file)}`),
    borderline(bash(`rm ${quoted(file)}`)),
    borderline(powerShell(`Set-Content ${quoted(file)} text`)),
    ...(added ? [{ tool: 'Edit', text: file, adds: 'other text' } as const] : []),
    borderline(bash(`cat ${quoted(file)}`)),
  ];
  const reading = (file: string) => [bash(`grep KEY ${quoted(file)}`), powerShell(`Get-Content ${quoted(file)}`)];
  const changed = changes ?? (adds && ['src/example.txt']);
  return [...(changed ? around(changed, changing, 'Edit') : []), ...(reads ? around(reads, reading, 'Read') : [])];
}

function guessesFor(rule: Rule): Example[] {
  const { changes, reads, adds, branch, committed } = rule;
  const situation = { branch: branch?.map(filled)[0], committed };
  const calls = (changes ?? reads ?? adds) ? accessesFor(rule) : commandsFor(rule);
  const guesses = calls.map(call => ({ ...call, ...situation }));
  const [first] = guesses;
  if (!first) return [];
  const elsewhere = branch ? [{ ...first, branch: 'my-change' }] : [];
  const otherwise = committed === undefined ? [] : [{ ...first, committed: !committed }];
  return [...elsewhere, ...otherwise, ...guesses];
}

/** The input of the example's tool, apart from its command or its path. */
export const editIn = ({ tool, adds = 'b' }: Example): { old_string: string; new_string: string } | undefined =>
  tool === 'Edit' ? { old_string: 'a', new_string: adds } : undefined;

export const isCommand = ({ tool }: Example): boolean => tool === 'Bash' || tool === 'PowerShell';

/** What the guardrails say to an example, on a machine with no files. */
export function decisionOn(guardrails: readonly Guardrail[], example: Example): Decision | undefined {
  const { tool, text, branch = 'my-change', committed = false } = example;
  const facts: Facts = { ...emptyMachine('/home/me/project', '/home/me', branch), isCommitted: () => committed };
  const tool_input = isCommand(example) ? { command: text } : { file_path: text, ...editIn(example) };
  return judge(guardrails, { tool_name: tool, tool_input }, facts);
}

/** The most telling come first. A rule that can never hold stops none. */
export function examplesOf(guardrail: Guardrail): Examples {
  const guesses = isPreset(guardrail) ? DESTRUCTIVE : guessesFor(guardrail);
  const distinct = distinctBy(guesses, guess => JSON.stringify(guess));
  const judged = distinct.map(example => ({ example, decision: decisionOn([guardrail], example) }));
  const isDecided = (decision?: Decision) => decision?.guardrail && decision.then === (guardrail.then ?? 'block');
  return {
    stops: judged.filter(({ decision }) => isDecided(decision)).map(({ example }) => example),
    spares: judged.filter(({ decision }) => !decision).map(({ example }) => example),
  };
}

/** One line for a person, such as "Edit db/1.sql, committed" or "git push, on main". */
export function exampleText(example: Example): string {
  const { tool, text, adds, branch, committed } = example;
  return [
    tool === 'Bash' ? text : `${tool}${isCommand(example) ? ':' : ''} ${text}`,
    adds && `adding ${adds}`,
    committed !== undefined && (committed ? 'committed' : 'not committed'),
    branch && `on ${branch}`,
  ]
    .filter(Boolean)
    .join(', ');
}
