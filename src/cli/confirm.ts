// What --real adds to run and test.
import type { Hook } from '../core/configuration/hook';
import type { Mod } from '../core/configuration/mod';
import type { Confirmation } from '../core/running/confirm/confirmation';
import { consentLines } from '../core/running/confirm/scene';
import { shorten } from '../core/wording';
import { Misuse } from './command';
import { labelled, printError } from './output';

export const CONFIRM_OPTIONS = { real: { type: 'boolean' }, claude: { type: 'string' } } as const;

/** The Claude Code to confirm in, if any was asked for. */
export function programAsked({ real, claude }: { real?: boolean; claude?: string }): string | undefined {
  if (claude !== undefined && !real) throw new Misuse('--claude goes with --real.');
  if (claude === '') throw new Misuse('Give --claude the name or the path of Claude Code.');
  return real ? (claude ?? 'claude') : undefined;
}

/** Typing the command is consent to the event's own hooks. This names the rest before Claude Code starts, and says yes. */
export function announce(onTheWay: Hook[], mods: Mod[]): Promise<boolean> {
  const lines = consentLines(onTheWay, mods, shorten);
  if (lines.length > 0) printError(['In Claude Code, these may run too:', ...lines].join('\n'));
  return Promise.resolve(true);
}

/** To stand above the dry run's report. */
export function confirmationLines(confirmation: Confirmation): string[] {
  const { version, sentence, comparison, caveats, blocked, claudeSees, failures, secondPass } = confirmation;
  const { fate, toolInput } = confirmation;
  return [
    `In Claude Code ${version}`,
    sentence,
    ...(fate ? [fate] : []),
    ...[comparison, ...caveats].map(text => `  ${text}`),
    ...(blocked === null ? [] : ['', ...labelled('Claude saw', claudeSees.length > 0 ? claudeSees : ['nothing'])]),
    ...labelled('Tool input', toolInput ? [JSON.stringify(toolInput)] : []),
    ...labelled('Hook failed', failures),
    ...labelled('Second pass', secondPass ? [[secondPass.sentence, ...secondPass.claudeSees].join('\n')] : []),
    ...labelled('Hook failed', secondPass?.failures ?? []),
    '',
    'In the dry run',
  ];
}
