// The sidebar's work on guardrails: the preview in the form, and the plan of an edit.
import { join } from 'node:path';
import { GUARDRAIL_CASES } from '../../../core/editing/guardrails/adding';
import { editGuardrails, isSameJson, type GuardrailIntent } from '../../../core/editing/sidebar/guardrail-edits';
import { previewGuardrail, type RulePreview } from '../../../core/editing/sidebar/guardrail-preview';
import { versionOf } from '../../../core/editing/sidebar/intent';
import { GUARDED_TOOLS } from '../../../core/guardrails/judge';
import { nameOf, RULE_FILE, type Guardrail } from '../../../core/guardrails/rules';
import { quote } from '../../../core/wording';
import { onPath } from '../../../node/programs';
import { planGuardrails } from '../../../node/recipes/plan-guardrails';
import { recentCalls, type PastCall } from '../../../node/transcripts/history';
import type { Planned } from '../../../protocol/requests';
import type { Overview } from '../../../protocol/sidebar-view';
import type { Services } from '../../services';
import { currentText } from '../../writing/documents';

const MOST_CALLS = 500;
const CACHE_MS = 30_000;
const READING_MS = 5000;

/** Transcripts are not read again for each key that is pressed. */
let cache: { project: string; time: number; calls: Promise<PastCall[]> } | undefined;

export async function preview(
  { machine: { configDir, home } }: Services,
  { project, guardrails }: Overview,
  { guardrail, replaces }: { guardrail: Guardrail; replaces?: Guardrail },
): Promise<RulePreview> {
  if (cache?.project !== project || Date.now() - cache.time > CACHE_MS) {
    const isGuarded = ({ tool }: PastCall) => GUARDED_TOOLS.split('|').includes(tool);
    const calls = recentCalls(configDir, project, MOST_CALLS, isGuarded, AbortSignal.timeout(READING_MS));
    cache = { project, time: Date.now(), calls };
  }
  const others = guardrails.rows.map(row => row.guardrail).filter(other => !isSameJson(other, replaces));
  return previewGuardrail(guardrail, others, { project, home, calls: await cache.calls });
}

/** Saving also installs what is missing of the hook. */
export async function planEdit(services: Services, project: string, intent: GuardrailIntent): Promise<Planned> {
  const { projects, context, machine } = services;
  const configuration = await projects.reload(project);
  const paths = { rules: join(project, RULE_FILE), cases: join(project, GUARDRAIL_CASES) };
  const before = { rules: currentText(paths.rules), cases: currentText(paths.cases) };
  const after = editGuardrails(before, intent);
  const writes = (['rules', 'cases'] as const)
    .filter(name => after[name] !== before[name])
    .map(name => ({ path: paths[name], version: versionOf(before[name]), text: after[name] }));
  const [name, bounds] = [quote(nameOf(intent.guardrail)), { project }];
  if (intent.kind === 'removeGuardrail') return { writes, bounds, outcome: `${name} is removed.` };

  const hook = planGuardrails([], configuration, context.extensionPath);
  if (hook.intent && !onPath('node', machine.env))
    return { refused: 'Guardrails need "node", which is not on PATH. Install Node 20 or later, and restart VS Code.' };
  const settings = hook.intent ? await projects.planEdit(project, hook.intent) : { writes: [] };
  if ('refused' in settings) return settings;
  const generated = hook.files
    .filter(({ path }) => !Object.values(paths).includes(path))
    .map(({ path, text, seen }) => ({ path, text, version: versionOf(seen) }));
  const outcome = [
    `${name} is saved${hook.intent ? ', and the hook that enforces it is installed' : ''}.`,
    ...hook.warnings.map(({ problem }) => problem),
  ];
  return { writes: [...writes, ...generated, ...settings.writes], bounds, outcome: outcome.join(' ') };
}
