import * as vscode from 'vscode';
import { RunRefused } from '../../node/run/gate';
import { whatChanged, type Basis } from '../project/basis';

/** Why a run or a probe has no result, and what it was tried on. */
export interface RunProblem {
  message: string;
  untrusted?: boolean;
  basis: Basis;
}

export const problemOf = (error: unknown, basis: Basis): RunProblem => ({
  message: (error as Error).message,
  untrusted: error instanceof RunRefused && !vscode.workspace.isTrusted,
  basis,
});

/** A problem is shown for as long as its cause may still be there. */
export function standing(problem: RunProblem | undefined, now: Basis): Omit<RunProblem, 'basis'> | undefined {
  if (!problem) return undefined;
  const { basis, ...shown } = problem;
  const isOver = shown.untrusted ? vscode.workspace.isTrusted : whatChanged(basis, now);
  return isOver ? undefined : shown;
}
