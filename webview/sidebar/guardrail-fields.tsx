import { useRef, useState } from 'preact/hooks';
import type { Guardrail, GuardrailDraft } from '../../src/protocol/sidebar-view';
import { Summary } from '../controls/buttons';
import { Field, Select } from './field';
import { Lines, Text } from './value-controls';

const LISTS = {
  runs: { label: 'Commands', help: 'Such as npm, or git push --force. In any order and spelling.' },
  changes: { label: 'Files changed', help: 'As in .gitignore, such as db/migrations/**' },
  reads: { label: 'Files read', help: 'As in .gitignore, such as .env* and then !.env.example' },
  branch: { label: 'On the branch', help: 'Such as main, or release/*' },
  adds: { label: 'The change adds the text', help: 'Plain text. What was there already does not count.' },
};
type List = keyof typeof LISTS;
const SUBJECTS: List[] = ['runs', 'changes', 'reads'];
const NOT_OF_PRESET = [...SUBJECTS, 'branch', 'committed', 'adds'] as const;

const KINDS = Object.entries({
  runs: 'Runs a command',
  changes: 'Changes a file',
  reads: 'Reads a file',
  preset: 'Does something destructive',
});
const OUTCOMES = Object.entries({ block: 'Block it', ask: 'Ask me', allow: 'Allow it without asking' });
const COMMITTED = Object.entries({ '': 'Committed or not', true: 'Committed', false: 'Not committed' });
const ABOUT_PRESET = 'The preset: such as removing a home or system folder, or erasing a disk.';

/** By field. `subject` is whichever list the form asks for. */
function errorsIn(draft: GuardrailDraft): Record<string, string | undefined> {
  const { preset, runs, changes, reads, adds, then } = draft;
  if (!preset) return (runs ?? changes ?? reads ?? adds) ? {} : { subject: 'Fill this in.' };
  const extra = NOT_OF_PRESET.filter(name => draft[name] !== undefined);
  return {
    ...Object.fromEntries(extra.map(name => [name, 'The preset does not take this. Clear it first.'])),
    ...(then === 'allow' && { then: 'The preset can only block or ask.' }),
  };
}

/** As it is written to the file. Undefined while the draft is no guardrail. */
export function guardrailOf(draft: GuardrailDraft): Guardrail | undefined {
  if (Object.keys(errorsIn(draft)).length > 0) return undefined;
  const { preset, committed, adds, then } = draft;
  const [name, reason] = [draft.name, draft.reason].map(text => text?.trim() || undefined);
  if (preset) return { preset, name, then: then === 'ask' ? then : undefined, reason };
  const lists = [draft.runs, draft.changes, draft.reads, draft.branch];
  const [runs, changes, reads, branch] = lists.map(lines => lines?.map(line => line.trim()));
  return { name, runs, changes, reads, branch, committed, adds, then, reason };
}

interface Props {
  draft: GuardrailDraft;
  change: (next: (draft: GuardrailDraft) => GuardrailDraft) => void;
  submitted: boolean;
}

export function GuardrailFields({ draft, change, submitted }: Props) {
  const [chosen, setChosen] = useState<string>(SUBJECTS.find(name => draft[name]) ?? (draft.adds ? 'changes' : 'runs'));
  const kind = draft.preset ? 'preset' : chosen;
  // A list that holds something is never hidden, and one that is emptied stays until another kind is chosen.
  const filled = useRef(new Set<string>());
  for (const name of NOT_OF_PRESET) if (draft[name] !== undefined) filled.current.add(name);
  const isFilled = (name: string) => filled.current.has(name);
  const errors = errorsIn(draft);

  const set = (name: keyof GuardrailDraft) => (value: unknown) => change(before => ({ ...before, [name]: value }));
  const errorOf = (name: string) => errors[name] ?? (submitted && name === kind ? errors.subject : undefined);
  function choose(next: string) {
    filled.current.clear();
    if (next !== 'preset') setChosen(next);
    set('preset')(next === 'preset' ? 'destructive' : undefined);
  }
  const list = (name: List) => (
    <Field key={name} id={name} {...LISTS[name]} error={errorOf(name)}>
      <Lines id={name} value={draft[name]} onChange={set(name)} />
    </Field>
  );

  const hasCondition = ['branch', 'committed', 'adds'].some(isFilled);
  const isOfFiles = [kind, ...filled.current].some(name => name === 'changes' || name === 'reads');
  return (
    <>
      <Field id="kind" label="When Claude" help={draft.preset && ABOUT_PRESET}>
        <Select id="kind" value={kind} options={KINDS} onChange={choose} />
      </Field>
      {SUBJECTS.filter(name => name === kind || isFilled(name)).map(list)}
      {(!draft.preset || hasCondition) && (
        <details open={hasCondition}>
          <Summary>Only if</Summary>
          {list('branch')}
          {(isOfFiles || isFilled('committed')) && (
            <Field id="committed" label="The file is" error={errorOf('committed')}>
              <Select
                id="committed"
                value={String(draft.committed ?? '')}
                options={COMMITTED}
                onChange={value => set('committed')(value ? value === 'true' : undefined)}
              />
            </Field>
          )}
          {(kind === 'changes' || isFilled('changes') || isFilled('adds')) && list('adds')}
        </details>
      )}
      <Field id="then" label="Then" error={errorOf('then')}>
        <Select id="then" value={draft.then} options={OUTCOMES} onChange={set('then')} />
      </Field>
      <Field id="reason" label="Reason" help={draft.then === 'block' ? 'Claude reads it. Say what to do instead.' : ''}>
        <Text id="reason" value={draft.reason} onChange={set('reason')} required={false} />
      </Field>
      <Field id="name" label="Name">
        <Text id="name" value={draft.name} onChange={set('name')} required={false} />
      </Field>
    </>
  );
}
