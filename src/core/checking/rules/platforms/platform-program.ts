import { basename } from 'pathe';
import type { SyntaxNode } from 'unbash';
import { readCommandLine, spanOf, type CommandLine } from '../../../configuration/commands/command-line';
import { nodeAt } from '../../../configuration/commands/invocations';
import { NOT_ON_MACOS, OWN_PROGRAMS, PLATFORM_NAMES, platformOf, PLATFORMS } from '../../../spec/platforms';
import { platformsFor } from '../commands/script-uses';
import { codeOf, shellTextsOf } from '../hook-code';
import type { Hit, Rule, RuleContext } from '../rule';
import { dialectUses, type DialectUse } from './dialects';

const ASKS_FOR_SYSTEM = /\b(uname|OSTYPE|[Dd]arwin|Windows_NT|WSL_\w+)\b/;

const testsForProgram = (code: string, program: string) =>
  [...code.matchAll(/\b(?:command -v|which|type|hash) +(\S+)/g)].some(
    ([, sought = '']) => sought.includes(program) || sought.includes('$'),
  );

/** A node and all that hold it. */
function around(node: SyntaxNode, line: CommandLine): SyntaxNode[] {
  const nodes = [];
  for (let next: SyntaxNode | undefined = node; next; next = line.parents.get(next)) nodes.push(next);
  return nodes;
}

const isOrList = (node: SyntaxNode) => node.type === 'AndOr' && node.operators.includes('||');

/** Whether `||` or an `if` deals with its failure. */
const isTried = (node: SyntaxNode, line: CommandLine) =>
  around(node, line).some((one, index, all) => isOrList(one) || (one.type === 'If' && one.clause === all[index - 1]));

/** A POSIX machine's own PATH tells more, and program-not-found asks it. */
const platformsToAskAbout = (context: RuleContext) =>
  platformsFor(context).filter(one => one !== platformOf(context.facts.platform) || one === 'windows');

function complaint(word: string, context: RuleContext): { message: string; cause: string } | undefined {
  const program = basename(word);
  const owner = PLATFORMS.find(platform => OWN_PROGRAMS[platform].includes(program));
  const lacking = platformsToAskAbout(context).filter(one => one !== owner);
  if (!owner || lacking.length === 0) return undefined;
  return {
    message: `${program} exists only on ${PLATFORM_NAMES[owner]}, so this call fails on ${lacking.map(one => PLATFORM_NAMES[one]).join(' and ')}. Test for it with "command -v", or move the hook to your own settings.`,
    cause: program,
  };
}

const inExecForm = (context: RuleContext): Hit[] =>
  codeOf(context).flatMap(({ site, handler }) => {
    const found = (handler.args && complaint(handler.command, context)) || undefined;
    return found ? { span: nodeAt(site, {}), ...found } : [];
  });

const inShellText = (context: RuleContext): Hit[] =>
  shellTextsOf(context).flatMap(({ code, text, place }) => {
    const line = readCommandLine(text);
    return line.calls.flatMap(({ words: [name] }) => {
      const found = name && !line.defined.has(name.value) && complaint(name.value, context);
      if (!found || isTried(name, line)) return [];
      const { live } = code.reading;
      if (ASKS_FOR_SYSTEM.test(live) || testsForProgram(live, found.cause)) return [];
      return { ...code.hit(place(spanOf(name)), found.message), cause: found.cause };
    });
  });

/** An `if` is no fallback here: `if grep -qP …` takes the error for "no match", and a guard lets all through. */
const inOtherDialect = (context: RuleContext): Hit[] =>
  shellTextsOf(context).flatMap(shell => {
    const { code, text, place } = shell;
    const { live, programs } = code.reading;
    if (ASKS_FOR_SYSTEM.test(live)) return [];
    const untested = NOT_ON_MACOS.filter(program => !testsForProgram(live, program));
    const line = readCommandLine(text);
    const isUncalled = (node: SyntaxNode) =>
      node.type === 'Function' && !programs.some(({ name }) => name === node.name.value);

    function fails({ node, dialect, program }: DialectUse): boolean {
      const platform = dialect === 'gnu' ? 'macos' : 'linux';
      if (!platformsFor(context).includes(platform)) return false;
      if (around(node, line).some(one => isOrList(one) || isUncalled(one))) return false;
      if (!program) return true;
      // On a Mac, its own PATH tells, and program-not-found covers the hook's command.
      const isLacking =
        platformsToAskAbout(context).includes(platform) ||
        (!!shell.whole.file.path && context.facts.onPath(program) === false);
      return isLacking && untested.includes(program);
    }
    return dialectUses(shell, line)
      .filter(fails)
      .map(({ node, message, cause }) => ({ ...code.hit(place(spanOf(node)), message), cause }));
  });

export const platformProgram: Rule = {
  id: 'platform-program',
  severity: 'warning',
  description:
    'A program that only one system has, such as `osascript`, `notify-send` or `powershell.exe`, in a command or a shell script that also runs on another. For macOS, also `timeout`, GNU options such as `stat -c`, `grep -P` and `sed -i` without a suffix, and bash 4 syntax under `/bin/bash`. For Linux, BSD options such as `stat -f` and `date -v`. Code that asks which system it is on, tests for a program or recovers from the failure is left alone.',
  check: context => [
    ...(platformsToAskAbout(context).length > 0 ? [...inExecForm(context), ...inShellText(context)] : []),
    ...inOtherDialect(context),
  ],
};
