import { relative } from 'pathe';

/** The path below the folder, or undefined when it lies elsewhere. */
export function below(folder: string, path: string): string | undefined {
  const steps = relative(folder, path);
  return /^(\.\.(\/|$)|\/|[a-z]:)/i.test(steps) ? undefined : steps;
}
