import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

export const executesInput: Rule = {
  id: 'executes-input',
  severity: 'warning',
  description:
    'Text from the payload that can reach `eval`, `sh -c`, `shell=True`, `exec` or their like, on any path. The hook then runs what Claude wrote, and nobody is asked. Text that is passed as an argument or on stdin, or quoted with `printf %q`, `@sh` or `shlex.quote`, is fine. Text is not followed through a file.',
  check: eachCode(code =>
    code.reading.executions.map(({ at, field }) =>
      code.hit(
        at,
        `${field?.join('.') ?? 'Text from the payload'} can be run as code here, so whatever it holds runs without a permission check. Pass it as a separate, quoted argument or on stdin.`,
      ),
    ),
  ),
};
