import { PRETEND } from '../../running/dry-run/verify-stop';
import { deploysIn } from '../../configuration/commands/deploys';
import { quote, shorten } from '../../wording';
import type { Blueprint } from './recipe';

type Check = { command: string } | { file: string; newerThan?: string[] };
export type Proof = Check & { reason: string };

/** What Claude claims when it stops, and what would show it. */
export interface Contract {
  claim: string;
  proofs: Proof[];
  /** In seconds. */
  timeout: number;
  mostBlocks: number;
}

export const DEFAULT_LIMITS = { timeout: 30, mostBlocks: 1 };

export const GATE_CAUTION = 'A gate catches an early "done". It does not replace CI.';

export const proofName = (proof: Check): string => ('command' in proof ? shorten(proof.command) : proof.file);

export const suggestedReason = (check: Check): string =>
  'command' in check
    ? `${proofName(check)} fails. Run it, and fix what it reports.`
    : `${check.file} is missing${check.newerThan ? ' or out of date' : ''}. Build it.`;

export function gateBlueprint({ claim, proofs, timeout, mostBlocks }: Contract): Blueprint {
  const slug =
    claim
      .toLowerCase()
      .normalize('NFD')
      .replace(/\p{M}|^the /gu, '')
      .match(/[a-z\d]{1,30}/g)
      ?.slice(0, 4) ?? [];
  const pretending = (result: string, stop_hook_active: boolean) => ({
    input: { stop_hook_active },
    env: { [PRETEND]: result },
  });
  const constants = {
    CLAIM: claim.replace(/\.$/, ''),
    PROOFS: proofs.map(proof => ({ name: proofName(proof), ...proof })),
    TIME_LIMIT_SECONDS: timeout - Math.min(3, timeout / 2),
    MOST_BLOCKS: mostBlocks,
  };
  return {
    name: ['stop-gate', ...slug].join('-'),
    event: 'Stop',
    handler: { timeout },
    script: { template: 'stop-gate', constants },
    runs: proofs.flatMap(proof => ('command' in proof ? proof.command : [])),
    knownBy: { constant: 'CLAIM', values: [constants.CLAIM] },
    cases: [
      { name: 'lets Claude stop when the proofs hold', ...pretending('passed', false), expect: { blocked: false } },
      {
        name: 'blocks when a proof fails',
        ...pretending('failed', false),
        expect: { blocked: true, claudeSees: proofs.map(({ reason }) => reason) },
      },
      {
        name: `${mostBlocks > 1 ? 'blocks again' : 'lets Claude stop'} on the second pass`,
        ...pretending('failed', true),
        expect: { blocked: mostBlocks > 1 },
      },
    ],
  };
}

/** To be heard before any proof is run. */
export function deployWarnings({ proofs }: Contract): string[] {
  const deploys = proofs.filter(proof => 'command' in proof && deploysIn(proof.command).length > 0);
  return deploys.map(
    proof =>
      `${quote(proofName(proof))} looks like a deploy or a publish, and would run each time that Claude ends a turn.`,
  );
}

/** From a first run of the gate, which prints each check's name and result. */
export function trialWarnings({ timeout }: Contract, stderr: string, durationMs: number): string[] {
  const failures = stderr.split(/\r?\n/).filter(line => line && !line.endsWith(': passed'));
  return [
    ...failures.map(line => `This proof does not hold now. ${line}.`),
    ...(durationMs > timeout * 500
      ? [`The proofs took ${(durationMs / 1000).toFixed(1)} s, which is slow for a timeout of ${timeout} s.`]
      : []),
  ];
}
