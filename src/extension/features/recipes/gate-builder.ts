import * as vscode from 'vscode';
import { testCommand } from '../../../core/editing/recipes/defaults';
import {
  DEFAULT_LIMITS,
  deployWarnings,
  GATE_CAUTION,
  gateBlueprint,
  proofName,
  suggestedReason,
  trialWarnings,
  type Contract,
  type Proof,
} from '../../../core/editing/recipes/stop-gate';
import { trialJob } from '../../../core/editing/recipes/trial';
import { eventNamed } from '../../../core/spec/events';
import { plural, quote } from '../../../core/wording';
import { projectFacts } from '../../../node/files/project-facts';
import { installationIn } from '../../../node/recipes/prepare';
import { dryRunner, RunRefused } from '../../../node/run/gate';
import { consentTo, runHost } from '../../running/run-host';
import { cancellable, runLogged } from '../../running/run-logged';
import type { Services } from '../../services';
import { inputBox, pickOne } from '../../workbench/questions';
import { plain } from '../../workbench/quick-pick';
import { canInstall, install } from './install';

const TITLE = 'Stop gate';
const REASON = 'A short reason for Claude to read when this fails';

async function askCommand(suggestion: string): Promise<Proof | undefined> {
  const command = await askText(TITLE, 'A command that must exit 0. It runs in the project folder.', suggestion);
  const reason = command && (await askText(TITLE, REASON, suggestedReason({ command })));
  return command && reason ? { command, reason } : undefined;
}

async function askFile(): Promise<Proof | undefined> {
  const file = await askText(
    TITLE,
    'A file or a folder that must exist and not be empty, from the project folder. * is a wildcard.',
    'dist',
  );
  if (!file) return undefined;
  const sources = await askText(
    TITLE,
    'The files or folders that it must be newer than, split by commas. Leave this empty for none.',
    '',
    () => undefined,
  );
  if (sources === undefined) return undefined;
  const check = { file, newerThan: sources ? sources.split(/\s*,\s*/).filter(Boolean) : undefined };
  const reason = await askText(TITLE, REASON, suggestedReason(check));
  return reason ? { ...check, reason } : undefined;
}

async function confirmDiscard({ claim, proofs }: Contract): Promise<boolean> {
  const detail = `${quote(claim)} has ${plural(proofs.length, 'proof')}, and is not installed.`;
  return !!(await vscode.window.showWarningMessage('Discard this gate?', { modal: true, detail }, 'Discard'));
}

/** A menu that changes the contract until the person is done. False when they leave it. */
async function editContract(contract: Contract, project: string): Promise<boolean> {
  const add = (proof: Proof | undefined) => proof && contract.proofs.push(proof);
  const { claim, proofs, timeout, mostBlocks } = contract;
  const items: (vscode.QuickPickItem & { act?: () => unknown })[] = [
    ...(proofs.length > 0 ? [{ label: '$(check) Try the proofs and preview the gate' }] : []),
    {
      label: '$(terminal) Add a command',
      description: 'that must exit 0',
      act: async () => add(await askCommand(proofs.length > 0 ? '' : testCommand(projectFacts(project)))),
    },
    { label: '$(file) Add a file', description: 'that must exist', act: async () => add(await askFile()) },
    {
      label: `$(watch) Timeout: ${timeout} s`,
      act: async () => (contract.timeout = await askNumber(TITLE, 'Seconds for all proofs together', timeout, 2, 999)),
    },
    {
      label: `$(debug-restart) Block at most ${plural(mostBlocks, 'time')} a turn`,
      act: async () =>
        (contract.mostBlocks = await askNumber(
          TITLE,
          'How often Claude is sent back before it may stop anyway',
          mostBlocks,
          1,
          7,
        )),
    },
    { label: 'Proofs', kind: vscode.QuickPickItemKind.Separator },
    ...proofs.map((proof, index) => ({
      label: `$(trash) ${plain(proofName(proof))}`,
      description: 'remove',
      detail: plain(proof.reason),
      act: () => proofs.splice(index, 1),
    })),
  ];
  const picked = await pickOne(items, {
    title: `${TITLE}: ${claim}`,
    placeHolder: 'What would prove it?',
  });
  if (picked && !picked.act) return true;
  if (!picked && (proofs.length === 0 || (await confirmDiscard(contract)))) return false;
  await picked?.act?.();
  return editContract(contract, project);
}

export async function buildGate(services: Services, project: string): Promise<void> {
  const claim = await askText(
    TITLE,
    'What does Claude claim when it stops? For example: the build exists',
    'the tests pass',
  );
  if (!claim) return;
  const contract: Contract = { claim, proofs: [], ...DEFAULT_LIMITS };
  if (!(await canInstall(services, project, gateBlueprint(contract)))) return;

  while (await editContract(contract, project)) {
    const warnings = await tryGate(services, project, contract);
    const options = { modal: true, detail: warnings.join('\n\n') };
    const next =
      warnings.length > 0
        ? await vscode.window.showWarningMessage(
            'Look at these before you install the gate.',
            options,
            'Change the Gate',
            'Go On',
          )
        : 'Go On';
    const offer = { title: `${TITLE}: ${claim}`, caution: GATE_CAUTION, goesBack: true };
    if (next === 'Go On' && (await install(services, project, gateBlueprint(contract), offer))) return;
  }
}

/** Runs the gate once, as it would be installed, and gives what is worth a warning. */
async function tryGate(services: Services, project: string, contract: Contract): Promise<string[]> {
  const blueprint = gateBlueprint(contract);
  const event = eventNamed(blueprint.event);
  const deploys = deployWarnings(contract);
  if (deploys.length > 0 || !event) return [...deploys, 'For that reason, no proof was tried.'];

  const configuration = await services.projects.reload(project);
  const { home } = services.machine;
  // The proofs are what the person needs to see, more than the script that runs them.
  const consent = () => consentTo(services, contract.proofs.map(proofName));
  try {
    const [run] = await cancellable('Trying the proofs', signal =>
      runLogged(
        'Stop gate trial',
        {
          inputs: [installationIn(project, blueprint, services.context.extensionPath)],
          prepare: (installation, scratch) => trialJob(installation, event, configuration, { project, home, scratch }),
          executor: dryRunner,
        },
        { ...runHost(services, signal), consent },
      ),
    );
    if (!run) return ['The proofs were not tried to the end.'];
    if ('error' in run) return [`The proofs were not tried. ${run.error}`];
    const warnings = run.result.report.handlers.flatMap(({ counts, why, stderr, durationMs }) => [
      ...(counts ? [] : [`Claude Code would not run this gate. ${why}`]),
      ...trialWarnings(contract, stderr, durationMs ?? 0),
    ]);
    return run.result.shown(warnings);
  } catch (error) {
    if (error instanceof RunRefused) return [`The proofs were not tried. ${error.message}`];
    throw error;
  }
}

const required = (text: string): string | undefined => (text.trim() ? undefined : 'This cannot be empty.');

export async function askText(
  title: string,
  prompt: string,
  value: string,
  validateInput = required,
): Promise<string | undefined> {
  return (await inputBox({ title, prompt, value, validateInput }))?.trim();
}

async function askNumber(title: string, prompt: string, value: number, least: number, most: number): Promise<number> {
  const inRange = (text: string) =>
    /^\d+$/.test(text.trim()) && +text >= least && +text <= most
      ? undefined
      : `Give a whole number from ${least} to ${most}.`;
  return Number((await askText(title, prompt, String(value), inRange)) ?? value);
}
