import { basename } from 'pathe';
import type { SyntaxNode } from 'unbash';
import { readCommandLine, spanOf, type CommandLine } from '../../../configuration/commands/command-line';
import { nodeAt } from '../../../configuration/commands/invocations';
import { OWN_PROGRAMS, PLATFORM_NAMES, platformOf, PLATFORMS } from '../../../spec/platforms';
import { platformsFor } from '../commands/script-uses';
import { codeOf, shellTextsOf } from '../hook-code';
import type { Hit, Rule, RuleContext } from '../rule';

const ASKS_FOR_SYSTEM = /\b(uname|OSTYPE|[Dd]arwin|Windows_NT|WSL_\w+)\b/;

const testsForProgram = (code: string, program: string) =>
  [...code.matchAll(/\b(?:command -v|which|type|hash) +(\S+)/g)].some(
    ([, sought = '']) => sought.includes(program) || sought.includes('$'),
  );

/** Whether `||` or an `if` deals with its failure. */
function isTried(node: SyntaxNode, line: CommandLine): boolean {
  const parent = line.parents.get(node);
  if (!parent) return false;
  if (parent.type === 'AndOr' && parent.operators.includes('||')) return true;
  return (parent.type === 'If' && parent.clause === node) || isTried(parent, line);
}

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

export const platformProgram: Rule = {
  id: 'platform-program',
  severity: 'warning',
  description:
    'A program that only one system has, such as `osascript`, `notify-send` or `powershell.exe`, in a command or a shell script that also runs on another. Code that asks which system it is on, tests for a program or recovers from the failure is left alone.',
  check: context => (platformsToAskAbout(context).length > 0 ? [...inExecForm(context), ...inShellText(context)] : []),
};
