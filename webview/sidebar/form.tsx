import type { Ref } from 'preact';
import { useEffect, useImperativeHandle, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormRequest, HookRow, Intent, KeptForm, Overview, ToSidebarView } from '../../src/protocol/sidebar-view';
import { Button, IconButton } from '../controls/buttons';
import { useHostMessages } from '../host';
import { Banner } from './banners';
import { withScript } from './draft';
import { FormFields } from './form-fields';
import { BrokenQuestion, ConflictQuestion, DiscardQuestion, GoneQuestion } from './form-questions';
import { send } from './send';
import { useDraft } from './use-draft';
import './form.css';

interface Props {
  request: FormRequest;
  /** What the form held before the window was reloaded. */
  kept?: KeptForm;
  overview: Overview;
  /** The project's name, where several are open. */
  folder?: string;
  /** A save has been sent, and is not answered yet. */
  saving: boolean;
  save: (intent: Intent) => void;
  close: () => void;
  leaveRef: Ref<(then: () => void) => void>;
}

export function HookForm({ request, kept, overview, folder, saving, save, close, leaveRef }: Props) {
  const editing = useDraft(request, overview, saving, kept);
  const { draft, row, isChanged, isGone, broken, conflicts, change } = editing;
  const [attempts, setAttempts] = useState(0);
  /** What happens if the person agrees to discard the changes. */
  const [leaving, setLeaving] = useState<{ proceed: () => void }>();
  const form = useRef<HTMLFormElement>(null);
  const lastField = useRef<string>(undefined);
  const locked = row?.locked ?? (row?.off ? 'This hook is switched off. Switch it on to edit it.' : undefined);

  const focus = (selector: string) => form.current?.querySelector<HTMLElement>(selector)?.focus();
  const leave = (proceed: () => void) => (isChanged ? setLeaving({ proceed }) : proceed());
  useImperativeHandle(leaveRef, () => leave);
  useHostMessages<ToSidebarView>(
    message => message.type === 'script' && change(before => withScript(before, message.start)),
  );

  useEffect(
    () => focus(locked ? 'header button' : request.id && request.mode !== 'matcher' ? '[required]' : 'select, input'),
    [],
  );
  useLayoutEffect(() => leaving && focus('.questions button'), [leaving]);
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
    setLeaving(undefined);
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

  function onKeyDown(event: KeyboardEvent) {
    const escape = () => (leaving ? setLeaving(undefined) : leave(close));
    const shortcuts: Record<string, () => void> =
      event.ctrlKey || event.metaKey ? { s: () => submit(event), enter: run } : { escape };
    const action = shortcuts[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  }

  const rounded = overview.rows.find(({ id }) => id === (row ?? request).id)?.rounded;
  const title = request.mode === 'matcher' ? `Matcher on ${draft.event}` : (row?.name ?? 'New hook');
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
      <FormHeader title={title} folder={folder} row={isGone ? undefined : row} close={() => leave(close)} />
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
        {leaving && <DiscardQuestion discard={leaving.proceed} stay={() => setLeaving(undefined)} />}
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
        <Button kind="secondary" onClick={() => leave(close)}>
          {locked ? 'Back' : 'Cancel'}
        </Button>
      </footer>
    </form>
  );
}

interface HeaderProps {
  title: string;
  folder?: string;
  row?: HookRow;
  close: () => void;
}

function FormHeader({ title, folder, row, close }: HeaderProps) {
  const script = row?.script;
  return (
    <header>
      <IconButton icon="arrow-left" label="Back to the list" onClick={close} />
      <h1 title={title}>{title}</h1>
      {folder && (
        <span class="folder muted" title={`In the project ${folder}`}>
          {folder}
        </span>
      )}
      {script && (
        <IconButton icon="file-code" label="Open the script" onClick={() => send({ type: 'open', file: script })} />
      )}
      {row && (
        <IconButton
          icon="go-to-file"
          label="Open the definition"
          onClick={() => send({ type: 'open', file: row.file, line: row.line })}
        />
      )}
    </header>
  );
}
