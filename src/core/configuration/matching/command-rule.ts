import { basename } from 'pathe';
import { forEachChild, parse, type ParsedScript, type SyntaxNode, type WordPart } from 'unbash';
import { wrapperNamed } from '../../spec/wrappers';
import { simpleCommands, type SimpleCommand } from './shell-commands';
import { layersOf, withoutPlainWrappers } from './shell-wrappers';
import { literalPieces, wildcardMatches } from './wildcard';

const LONGEST_PARSED = 10_000;

/** Spacing that shells read in different ways: unusual blanks, an escaped blank, a word continued on the next line. */
const UNCLEAR_SPACING = /[^\S \t\n]|\\[ \t]|[^\s\\]\\\n/;

const isUnclear = (source: string) =>
  source.length > LONGEST_PARSED || UNCLEAR_SPACING.test(source) || hasQuoteInBraces(source);

/** Whether the pattern of a rule such as `Bash(git *)` lets a hook run. In doubt, it does. */
export function commandMatches(pattern: string, source: string, home: string): boolean {
  if (isUnclear(source)) return true;
  const script = parse(source);
  const commands = simpleCommands(script, source, home);
  if (commands) return commands.flatMap(spellingsOf).some(text => textMatches(pattern, text));

  const programs = namesOnlyProgram(pattern) ? programsAroundExpansions(script) : undefined;
  return programs?.some(program => textMatches(pattern, program)) ?? true;
}

/** Undefined where Claude Code cannot take the script apart. */
export const commandsIn = (source: string, home: string): SimpleCommand[] | undefined =>
  isUnclear(source) ? undefined : simpleCommands(parse(source), source, home);

/** Whether the pattern of a deny or an ask rule covers the script or any command in it. Undefined in doubt. */
export function isRestrictedBy(pattern: string, source: string, home: string): boolean | undefined {
  const commands = commandsIn(source, home);
  if (!commands)
    return (!isUnclear(source) && typedUnder(parse(source)).some(text => ruleCovers(pattern, text))) || undefined;
  // Unlike an `if`, such a rule knows a program by any path.
  const texts = commands.flatMap(spellingsOf).flatMap(text => [text, text.replace(/^\S*\//, '')]);
  return [source.trim(), ...texts].some(text => ruleCovers(pattern, text));
}

/** The commands anywhere in a script, as they were typed. */
function typedUnder(node: SyntaxNode): string[] {
  const found =
    node.type === 'Command' && node.name ? [[node.name, ...node.args].map(word => word.text).join(' ')] : [];
  forEachChild(node, child => found.push(...typedUnder(child)));
  return found;
}

/** The commands of a script that holds nothing for which Claude Code would ask in spite of allow rules. */
export function plainCommandsIn(source: string): string[] | undefined {
  const parts = source.split(/&&|[;|]/).map(part => part.trim());
  const isPlain = (part: string) => {
    const [program = '', ...args] = part.split(' ');
    const leavesProject = args.some(arg => /(^|=)\/|\.\./.test(arg));
    const isChecked = !!wrapperNamed(program) || /=|^(cd|pushd|sed|find|jq|eval|source|mv|cp)$/.test(program);
    return /^[\w ./:=@,+-]+$/.test(part) && !leavesProject && !isChecked;
  };
  return parts.every(isPlain) ? parts : undefined;
}

/** Claude Code splits PowerShell with PowerShell's own parser. This splits at its operators, and knows no aliases. */
export function powerShellMatches(pattern: string, source: string): boolean {
  const commands = source.toLowerCase().split(/[;|&\n(){}]/);
  return [source.toLowerCase(), ...commands].some(text => textMatches(pattern.toLowerCase(), text.trim()));
}

/** Claude Code looks for this in the plain text, so `{"a": 1}` counts even in the body of a here-document. */
function hasQuoteInBraces(source: string): boolean {
  const outsideQuotes = source.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, text => (text.startsWith('\\') ? '' : '"'));
  return outsideQuotes
    .split('{')
    .slice(1)
    .some(rest => /^[^}]*["']/.test(rest));
}

/** `git *`, `git*` and `git:*` say nothing about the arguments. */
function namesOnlyProgram(pattern: string): boolean {
  return /^([^\s*]+ ?|\S+:)\*$/.test(pattern);
}

function spellingsOf({ words, typed }: SimpleCommand): string[] {
  const forms = [typed, ...layersOf(words)].flatMap(form => [form, withoutPlainWrappers(form)]);
  return forms.filter(form => form.length).map(form => form.join(' '));
}

/** Unlike an `if`, a permission rule with no wildcard must have each of its blanks in the command. */
export function ruleCovers(pattern: string, text: string): boolean {
  const [exact, ...afterWildcards] = literalPieces(pattern);
  const hasItsBlanks = afterWildcards.length > 0 || exact === text || exact === squeeze(text);
  return hasItsBlanks && textMatches(pattern, text);
}

function textMatches(pattern: string, text: string): boolean {
  const [squeezedPattern, squeezedText] = [squeeze(pattern), squeeze(text)];
  const prefix = /^(.+):\*$/s.exec(squeezedPattern)?.[1];
  if (prefix) return [prefix, `xargs ${prefix}`].some(start => `${squeezedText} `.startsWith(`${start} `));
  if (literalPieces(pattern).length > 1) {
    return [squeezedPattern, `xargs ${squeezedPattern}`].some(wildcard => wildcardMatches(wildcard, squeezedText));
  }
  const isQuoted = pattern.includes('"') || pattern.includes("'");
  return isQuoted ? wildcardMatches(pattern, text) : wildcardMatches(squeezedPattern, squeezedText);
}

const squeeze = (text: string) => text.replace(/[ \t]+/g, ' ');

/** Besides wrappers, what may run its arguments, so that its name says nothing about what runs. */
const RUNS_ARGUMENTS = new Set(
  [
    'sh bash zsh dash ksh fish csh tcsh ash busybox pwsh powershell cmd',
    'python node nodejs deno bun ruby perl php lua awk gawk mawk find expect',
    'su runuser chroot setpriv parallel unbuffer caffeinate tmux screen',
    'eval source . : trap test printf read mapfile readarray getopts hash alias set unset shift let',
    'export declare typeset local readonly wait jobs fc enable bind complete compgen exit return',
  ].flatMap(names => names.split(' ')),
);

/**
 * The programs in a lone command whose arguments hold `$VAR` or `$(…)`, such as `rm $file`.
 * Undefined for any other script: there Claude Code trusts not even the names.
 */
function programsAroundExpansions(script: ParsedScript): string[] | undefined {
  const programs: string[] = [];
  let expansions = 0;

  const isPlainCommand = (inner: ParsedScript | undefined): boolean => {
    const command = inner?.commands.length === 1 && !inner.errors?.length ? inner.commands[0]?.command : undefined;
    if (command?.type !== 'Command' || !command.name || command.prefix.length || command.redirects.length) return false;
    const name = command.name.text;
    if (!/^[\w./+-]+$/.test(name) || runsArguments(name)) return false;
    programs.push(name);
    return command.args.every(
      word => word.type === 'Word' && !word.text.includes('\\') && (word.parts ?? []).every(isPlainIn(word.text)),
    );
  };

  const isPlainIn =
    (word: string) =>
    (part: WordPart): boolean => {
      if (part.type === 'DoubleQuoted') return part.parts.every(isPlainIn(word));
      if (part.type === 'Literal' || part.type === 'Glob' || part.type === 'BraceExpansion') return true;
      expansions++;
      if (part.type === 'CommandExpansion') return isPlainCommand(part.script);
      return part.type === 'SimpleExpansion' && part.text === word;
    };

  return isPlainCommand(script) && expansions > 0 ? programs : undefined;
}

function runsArguments(program: string): boolean {
  const name = basename(program).toLowerCase();
  return !!wrapperNamed(name) || RUNS_ARGUMENTS.has(name.startsWith('python') ? 'python' : name);
}
