import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormRequest, Intent, KeptForm, ToSidebarView } from '../../src/protocol/sidebar-view';
import { Button, IconButton } from '../controls/buttons';
import { useHostMessages } from '../host';
import { Banner } from './banners';
import { withScript } from './draft';
import { FormFields } from './form-fields';
import { FormHeader, useFormFrame, type FormProps } from './form-frame';
import { BrokenQuestion, ConflictQuestion, GoneQuestion } from './form-questions';
import { send } from './send';
import { useDraft } from './use-draft';

interface Props extends FormProps {
  request: FormRequest;
  /** What the form held before the window was reloaded. */
  kept?: KeptForm;
  save: (intent: Intent) => void;
}

export function HookForm({ request, kept, overview, folder, saving, save, ...frame }: Props) {
  const editing = useDraft(request, overview, saving, kept);
  const { draft, row, isChanged, isGone, broken, conflicts, change } = editing;
  const [attempts, setAttempts] = useState(0);
  const lastField = useRef<string>(undefined);
  const locked = row?.locked ?? (row?.off ? 'This hook is switched off. Switch it on to edit it.' : undefined);

  const { form, focus, stay, back, onKeyDown, question } = useFormFrame(frame, isChanged, { s: submit, enter: run });
  useHostMessages<ToSidebarView>(
    message => message.type === 'script' && change(before => withScript(before, message.start)),
  );

  useEffect(
    () => focus(locked ? 'header button' : request.id && request.mode !== 'matcher' ? '[required]' : 'select, input'),
    [],
  );
  useLayoutEffect(() => {
    if (attempts > 0) focus('[data-refused] :is(input, textarea, select)');
  }, [attempts]);
  // A fix or an answer removes the button that was pressed, and the focus would go with it.
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      focus(`[data-field="${lastField.current}"] :is(input, textarea, select, .actions button)`);
  });

  function saveAs(id: string | undefined) {
    if (saving) return;
    setAttempts(attempts + 1);
    stay();
    if (form.current?.querySelector('[data-unreadable]')) return;
    save(
      request.mode === 'matcher' && id
        ? { kind: 'setMatcher', id, matcher: draft.matcher }
        : { kind: 'save', id, draft, copyOf: request.mode === 'copy' ? request.id : undefined },
    );
  }

  function submit(event: Event) {
    event.preventDefault();
    if (isGone || broken?.unparsed || conflicts.length > 0) focus('.questions button');
    else if (!locked) saveAs(row?.id);
  }

  function run() {
    setAttempts(attempts + 1);
    const isAsSaved = row && !isChanged && !isGone && !broken?.unparsed;
    send(isAsSaved ? { type: 'run', id: row.id } : { type: 'runDraft', draft, replaces: row?.id });
  }

  const rounded = overview.rows.find(({ id }) => id === (row ?? request).id)?.rounded;
  const title = request.mode === 'matcher' ? `Matcher on ${draft.event}` : (row?.name ?? 'New hook');
  const script = row?.script;
  return (
    <form
      ref={form}
      class="page"
      noValidate
      onKeyDown={onKeyDown}
      onFocusIn={({ target }) =>
        (lastField.current =
          (target as Element).closest<HTMLElement>('[data-field]')?.dataset.field ?? lastField.current)
      }
      onSubmit={submit}
    >
      <FormHeader title={title} folder={folder} back={back}>
        {script && !isGone && (
          <IconButton icon="file-code" label="Open the script" onClick={() => send({ type: 'open', file: script })} />
        )}
        {row && !isGone && (
          <IconButton
            icon="go-to-file"
            label="Open the definition"
            onClick={() => send({ type: 'open', file: row.file, line: row.line })}
          />
        )}
      </FormHeader>
      <div class="fields">
        {locked && locked !== broken?.unparsed && (
          <Banner icon="lock" tone="quiet">
            {locked}
          </Banner>
        )}
        {rounded && (
          <Banner icon="warning" tone="warning">
            The file has {rounded}, which is read as {Number(rounded)}. Put it in quotes to keep its digits.
          </Banner>
        )}
        <fieldset disabled={!!locked}>
          <FormFields
            editing={editing}
            overview={overview}
            onlyMatcher={request.mode === 'matcher'}
            locked={!!locked}
            submitted={attempts > 0}
          />
        </fieldset>
      </div>
      <div class="questions" role="alert">
        {question}
        {broken && <BrokenQuestion problem={broken} />}
        {isGone && (
          <GoneQuestion
            editing={editing}
            saveAsNew={request.mode === 'matcher' ? undefined : () => saveAs(undefined)}
          />
        )}
        {!isGone && conflicts.map(name => <ConflictQuestion key={name} name={name} editing={editing} />)}
      </div>
      <footer>
        {!locked && (
          <button type="submit" class="primary" title="Save (Ctrl+S)">
            Save
          </button>
        )}
        {request.mode !== 'matcher' && (
          <Button kind="secondary" icon="play" title="Run with sample input, without saving (Ctrl+Enter)" onClick={run}>
            Run
          </Button>
        )}
        <Button kind="secondary" onClick={back}>
          {locked ? 'Back' : 'Cancel'}
        </Button>
      </footer>
    </form>
  );
}
