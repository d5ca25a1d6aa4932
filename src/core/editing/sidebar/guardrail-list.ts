// The project's guardrails, as the sidebar lists them.
import { locator } from '../../configuration/lines';
import { parseJson } from '../../configuration/parse-json';
import { child } from '../../configuration/tree';
import {
  isPreset,
  nameOf,
  readRules,
  RULE_FILE,
  type Fault,
  type Guardrail,
  type Outcome,
} from '../../guardrails/rules';
import { pathFrom } from '../../paths';
import { maskSecrets } from '../../secrets';
import { either } from '../../wording';

export interface GuardrailRow {
  /** As it is written. An edit finds it by this. */
  guardrail: Guardrail;
  /** Its content, with a count for duplicates. */
  key: string;
  name: string;
  summary: string;
  then: Outcome;
  line: number;
}

export interface GuardrailList {
  file: string;
  rows: GuardrailRow[];
  fault?: Fault;
  /** The id of the hook that enforces them. */
  hook?: string;
}

const VERBS: Record<Outcome, string> = { block: 'Blocks', ask: 'Asks about', allow: 'Allows' };

export function summaryOf(guardrail: Guardrail): string {
  const verb = VERBS[guardrail.then ?? 'block'];
  if (isPreset(guardrail)) return `${verb} ${guardrail.preset} commands`;
  const { runs, changes, reads, branch, committed, adds } = guardrail;
  const files = [changes && `changing ${changes.join(', ')}`, reads && `reading ${reads.join(', ')}`];
  const parts = [
    verb,
    runs?.join(', '),
    either(files.filter(part => part !== undefined)),
    adds && `${(changes ?? reads) ? 'to add' : 'adding'} ${either(adds)}`,
    branch && `on ${either(branch)}`,
    committed !== undefined && (committed ? 'if committed' : 'if not committed'),
  ];
  return parts.filter(Boolean).join(' ');
}

/** `text` is that of the rule file, if there is one. */
export function listGuardrails(project: string, text: string | undefined, hook?: string): GuardrailList {
  const list = { file: pathFrom(project, RULE_FILE), rows: [], hook };
  if (text === undefined) return list;
  const read = readRules(text);
  if (read.fault) return { ...list, fault: { ...read.fault, message: maskSecrets(read.fault.message) } };
  const [nodes, locate] = [child(parseJson(text).root, 'guardrails')?.items, locator(text)];
  const contents = read.guardrails.map(guardrail => JSON.stringify(guardrail));
  const rows = read.guardrails.map((guardrail, index) => ({
    guardrail,
    key: `${contents[index]} ${contents.slice(0, index).filter(other => other === contents[index]).length}`,
    name: maskSecrets(nameOf(guardrail)),
    summary: maskSecrets(summaryOf(guardrail)),
    then: guardrail.then ?? 'block',
    line: locate(nodes?.[index]?.start ?? 0).line,
  }));
  return { ...list, rows };
}
