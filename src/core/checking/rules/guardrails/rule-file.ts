// The rules on guardrails.json. Their checks need the engine's examples, and are in editing/guardrails/findings.
import type { RuleDescription } from '../rule';

export const RULE_FILE_RULES = [
  {
    id: 'broken-guardrails',
    severity: 'error',
    description:
      'The file of [guardrails](guardrails.md) is not JSON, has an unknown field or a wrong value, or is missing although its hook is installed. The hook then blocks every call but those that repair the file.',
  },
  {
    id: 'duplicate-guardrail-name',
    severity: 'warning',
    description: 'Two guardrails with one name. A verdict cannot tell them apart.',
  },
  {
    id: 'guardrail-as-permission',
    severity: 'hint',
    description: 'A guardrail that only allows the file tools on some paths, which a permission rule does too.',
  },
  {
    id: 'guardrail-never-holds',
    severity: 'warning',
    description:
      'A guardrail, or an entry of its `runs`, that no call can meet: a pipeline or a regex in place of a command, paths that are all exceptions, or `allow` with both `runs` and paths.',
  },
  {
    id: 'guardrails-not-enforced',
    severity: 'warning',
    description: 'A file of guardrails with no hook to enforce it. `hookwright add guardrails` installs the hook.',
  },
  {
    id: 'hidden-guardrail',
    severity: 'warning',
    description:
      'A guardrail that never decides, because another holds for all of its calls and is stronger, or as strong and earlier.',
  },
] as const satisfies RuleDescription[];
