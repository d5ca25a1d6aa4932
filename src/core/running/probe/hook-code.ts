import type { Reading } from '../../checking/code/reading';
import { hookName, type Hook } from '../../configuration/hook';
import { readRules, type Guardrail } from '../../guardrails/rules';
import type { ProbedRow } from './result';
import type { ToolCall } from './row';

const TOOLS = ['jq', 'yq'];
const INTERPRETERS = ['python3', 'python', 'node', 'perl', 'ruby'];

/** The programs that a hook leans on and a machine may lack. Its own interpreter is not one: no script can check for that. */
export function helpersIn({ programs, units }: Reading): string[] {
  const shellScripts = units.flatMap(({ language, whole }) => (language.endsWith('sh') && whole.file.path) || []);
  return programs
    .filter(
      ({ name, file = '' }) => TOOLS.includes(name) || (INTERPRETERS.includes(name) && shellScripts.includes(file)),
    )
    .map(({ name }) => name);
}

/** Empty unless it is the hook that enforces guardrails, and their file can be read. */
export function guardrailsOf(reading: Reading | undefined): Guardrail[] {
  const read = reading?.guardrails ? readRules(reading.guardrails) : undefined;
  return read && !read.fault ? read.guardrails : [];
}

export const asksForBranch = (reading: Reading | undefined): boolean =>
  guardrailsOf(reading).some(guardrail => 'branch' in guardrail) ||
  /--abbrev-ref|symbolic-ref|--show-current|\.git\/HEAD|active_branch/.test(reading?.live ?? '');

/** What a row says of a hook that executes its input. */
export const EXECUTED = {
  blocked: false,
  permission: null,
  hookError: false,
  problem: 'executes-input',
} as const;

export const KEEP_IT_DATA = 'Pass the input as a separate, quoted argument or on stdin, away from eval and sh -c.';

/** A row for each place where the hook's code can execute its input. No call stands behind it. */
export function executionRows(hook: Hook, { executions }: Reading, { tool_name }: ToolCall): ProbedRow[] {
  return executions.map(({ at: { file, start } }) => ({
    ...EXECUTED,
    family: 'code',
    intent: 'pass',
    label: 'found in its code',
    tool_name,
    tool_input: {},
    condition: null,
    fires: false,
    place: file.path
      ? { file: file.path, line: file.text.slice(0, start).split('\n').length }
      : { file: hook.source.path, line: null },
    notes: [`${hookName(hook)} can run text of the payload as code. ${KEEP_IT_DATA}`],
  }));
}
