import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type {
  Guardrail,
  GuardrailDraft,
  GuardrailRequest,
  GuardrailRow,
  KeptForm,
} from '../../src/protocol/sidebar-view';
import { Button, IconButton, Link } from '../controls/buttons';
import { keepState } from '../host';
import { Banner, BrokenRules } from './banners';
import { FormHeader, useFormFrame, type FormProps } from './form-frame';
import { guardrailOf, GuardrailFields } from './guardrail-fields';
import { GuardrailPreview } from './guardrail-preview';
import { isSame } from './merge';
import { send } from './send';

interface Props extends FormProps {
  request: GuardrailRequest;
  save: (guardrail: Guardrail, replaces?: Guardrail) => void;
}

const BLANK: GuardrailDraft = { then: 'block' };
const draftOf = (guardrail?: Partial<GuardrailDraft>): GuardrailDraft => ({ ...BLANK, ...guardrail });

export function GuardrailForm({ request, overview, folder, saving, save, ...frame }: Props) {
  const { file, rows, fault } = overview.guardrails;
  /** The guardrail that is edited, as it was last seen in the file. */
  const [saved, setSaved] = useState(request.saved);
  const [draft, setDraft] = useState(draftOf(request.draft ?? saved?.guardrail));
  const [attempts, setAttempts] = useState(0);
  const isChanged = !isSame(draft, draftOf(saved?.guardrail));
  const { form, focus, stay, back, onKeyDown, question } = useFormFrame(frame, isChanged, { s: submit });
  const guardrail = guardrailOf(draft);

  const current = saved && rows.find(row => isSame(row.guardrail, saved.guardrail));
  const isGone = !!saved && !current && !fault && !saving;
  const successor = isGone ? rows.find(({ name }) => name === saved.name) : undefined;
  function take(row: GuardrailRow) {
    setSaved(row);
    setDraft(draftOf(row.guardrail));
  }

  useEffect(() => focus('textarea, select:not(#kind)'), []);
  useLayoutEffect(() => {
    if (successor && !isChanged) take(successor);
  }, [successor]);
  useLayoutEffect(() => {
    if (attempts > 0) focus('[data-refused] :is(textarea, select)');
  }, [attempts]);
  useLayoutEffect(() => {
    const kept: KeptForm = { project: overview.project, request: { guardrail: { saved, draft } } };
    if (isChanged && !saving) keepState(kept);
    return () => keepState(undefined);
  }, [saved, draft, saving]);

  function saveOver(row: GuardrailRow | undefined) {
    if (saving) return;
    setAttempts(attempts + 1);
    stay();
    if (guardrail) save(guardrail, row?.guardrail);
  }

  function submit(event: Event) {
    event.preventDefault();
    if (isGone || fault) focus('.questions button');
    else saveOver(saved);
  }

  const choices = (
    <>
      {successor && (
        <div class="choice">
          <Link onClick={() => take(successor)}>Take the file's</Link>
          <pre class="output">{JSON.stringify(successor.guardrail)}</pre>
        </div>
      )}
      {successor && <Link onClick={() => saveOver(successor)}>Save mine over it</Link>}
      <Link onClick={() => saveOver(undefined)}>Save as a new guardrail</Link>
    </>
  );
  return (
    <form ref={form} class="page guardrail" noValidate onKeyDown={onKeyDown} onSubmit={submit}>
      <FormHeader title={saved?.name ?? 'New guardrail'} folder={folder} back={back}>
        {current && (
          <IconButton
            icon="go-to-file"
            label="Open the definition"
            onClick={() => send({ type: 'open', file, line: current.line })}
          />
        )}
      </FormHeader>
      <div class="fields">
        <fieldset>
          <GuardrailFields draft={draft} change={setDraft} submitted={attempts > 0} />
        </fieldset>
        <GuardrailPreview guardrail={guardrail} replaces={saved?.guardrail} overview={overview} />
      </div>
      <div class="questions" role="alert">
        {question}
        <BrokenRules guardrails={overview.guardrails} more="Your input is kept." />
        {isGone && (
          <Banner icon="warning" tone="warning" actions={choices}>
            This guardrail {successor ? 'has also been changed in' : 'is no longer in'} its file. Your input is kept.
          </Banner>
        )}
      </div>
      <footer>
        <button type="submit" class="primary" title="Save (Ctrl+S)">
          Save
        </button>
        <Button kind="secondary" onClick={back}>
          Cancel
        </Button>
      </footer>
    </form>
  );
}
