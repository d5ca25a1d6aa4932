// What the form shows of a guardrail before it is saved. The engine judges in process, and nothing runs.
import { groupBy } from '../../group-by';
import { emptyMachine } from '../../guardrails/facts';
import { judge } from '../../guardrails/judge';
import { isPreset, nameOf, type Guardrail, type Outcome, type Rule } from '../../guardrails/rules';
import { below } from '../../paths';
import { mainValue, plural, quote, shorten } from '../../wording';
import { decisionOn, examplesOf, exampleText, type Example } from '../guardrails/examples';
import { whyNeverHolds } from '../guardrails/findings';
import { permissionNote } from '../guardrails/permission-rules';
import { whyRedundant } from './guardrail-edits';

export interface PreviewSection {
  kind: 'hits' | 'misses' | 'history';
  title: string;
  calls: { text: string; detail?: string }[];
  note?: string;
}

export interface RulePreview {
  then: Outcome;
  warnings: string[];
  sections: PreviewSection[];
  /** The permission rule that would do the same. */
  alternative?: string;
}

export interface History {
  project: string;
  home: string;
  /** The newest first. They are not masked. */
  calls: { tool: string; input: unknown; cwd: string; branch?: string }[];
}

const MOST_SHOWN = 5;
const LONGEST_CALL = 120;
const WORDS: Record<Outcome, { would: string; did: string }> = {
  block: { would: 'block', did: 'blocked' },
  ask: { would: 'ask about', did: 'asked about' },
  allow: { would: 'allow', did: 'allowed' },
};

/** What a transcript does not record, and what is taken in its place. */
function assumptionsFor({ branch, committed, adds }: Rule, { calls }: History): string[] {
  return [
    committed !== undefined && 'History does not say which files were committed, so every file counts.',
    branch && calls.some(call => !call.branch) && 'A call whose branch is not recorded counts as on this branch.',
    adds && 'History does not say what a file held before, so all that a call wrote counts as added.',
  ].filter(text => typeof text === 'string');
}

function historySection(guardrail: Guardrail, history: History): PreviewSection {
  const { project, home, calls } = history;
  const [kind, then] = ['history' as const, guardrail.then ?? 'block'];
  if (calls.length === 0) return { kind, title: 'In your history', calls: [], note: 'This project has no past calls.' };

  const rule = isPreset(guardrail) ? undefined : guardrail;
  const judged = rule ? { ...rule, committed: undefined } : guardrail;
  const decided = calls.flatMap(({ tool, input, cwd, branch }) => {
    const facts = emptyMachine(project, home, branch || rule?.branch?.[0]);
    const decision = judge([judged], { tool_name: tool, tool_input: input, cwd }, facts);
    if (!decision?.guardrail) return [];
    const value = mainValue(tool, input);
    const text = shorten(tool === 'Bash' ? value : `${tool} ${below(project, value) || value}`, LONGEST_CALL);
    return { text, asks: decision.then !== then };
  });
  const distinct = [...groupBy(decided, ({ text }) => text)].map(([text, same]) => ({
    text,
    detail: [same.length > 1 && `${same.length} times`, same[0]?.asks && 'would ask'].filter(Boolean).join(', '),
  }));
  const more = distinct.length > MOST_SHOWN ? [`And ${distinct.length - MOST_SHOWN} more.`] : [];
  return {
    kind,
    title: `Would have ${WORDS[then].did} ${decided.length || 'none'} of your last ${plural(calls.length, 'call')}`,
    calls: distinct.slice(0, MOST_SHOWN),
    note: [...more, ...(rule ? assumptionsFor(rule, history) : [])].join(' '),
  };
}

function warningsOn(guardrail: Guardrail, others: Guardrail[]): string[] {
  const redundant = whyRedundant(guardrail, others) ?? [];
  if (isPreset(guardrail)) return [redundant].flat();
  const { runs, changes, reads, branch } = guardrail;
  const joined = [runs, changes, reads, branch].flat().find(entry => entry?.includes(', '));
  return [
    redundant,
    whyNeverHolds(guardrail).map(({ message }) => message),
    joined ? `${quote(joined)} counts as one entry. Put each on a line of its own.` : [],
  ].flat();
}

/** `others` are the guardrails that it would stand beside. */
export function previewGuardrail(guardrail: Guardrail, others: Guardrail[], history: History): RulePreview {
  const then = guardrail.then ?? 'block';
  const { stops, spares } = examplesOf(guardrail);
  const overruling = (example: Example) => {
    const decision = decisionOn([guardrail, ...others], example);
    const other = decision?.guardrail !== guardrail && decision?.guardrail;
    return other ? `${WORDS[decision.then].did} by ${quote(nameOf(other))}` : undefined;
  };
  const section = (kind: PreviewSection['kind'], title: string, examples: Example[]): PreviewSection => ({
    kind,
    title,
    calls: examples.slice(0, MOST_SHOWN).map(example => ({
      text: shorten(exampleText(example), LONGEST_CALL),
      detail: overruling(example),
    })),
  });
  const examples = [
    section('hits', `Would ${WORDS[then].would}`, stops),
    section('misses', `Would not ${WORDS[then].would}`, spares),
  ];
  return {
    then,
    warnings: warningsOn(guardrail, others),
    sections: [...examples.filter(({ calls }) => calls.length > 0), historySection(guardrail, history)],
    alternative: permissionNote(guardrail),
  };
}
