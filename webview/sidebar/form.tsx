import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { eventNamed, EVENT_NAMES } from '../../src/core/spec/events';
import { formFields } from '../../src/core/spec/form-fields';
import { HANDLER_TYPES, HANDLERS, isHandlerType, type HandlerType } from '../../src/core/spec/handlers';
import type { Draft, FormRequest, Intent, Overview, ToSidebarView } from '../../src/protocol/sidebar-view';
import { Button } from '../controls/buttons';
import { useHostMessages } from '../host';
import { Banner } from './banners';
import { firstDraft, usePreview, withEvent, withField, withType } from './draft';
import { Field, Select } from './field';
import { FormHeader, StaleBanner } from './form-header';
import { HandlerField } from './handler-field';
import { MatcherField } from './matcher-field';
import { send } from './send';

interface Props {
  request: FormRequest;
  overview: Overview;
  edit: (intent: Intent) => void;
  close: () => void;
}

export function HookForm({ request, overview, edit, close }: Props) {
  const { rows, destinations } = overview;
  /** The hook as it was when the form took it up, and the ids that there were then. */
  const [base, setBase] = useState(() => ({
    row: rows.find(({ id }) => id === request.id),
    ids: rows.map(({ id }) => id),
  }));
  const [draft, setDraft] = useState(() => firstDraft(request, base.row, overview));
  const [touched, setTouched] = useState(false);
  const [submitted, setSubmitted] = useState(false);
  /** Rises when the draft is replaced, so that fields with text of their own start again. */
  const [generation, setGeneration] = useState(0);
  const everHad = useRef({ ...draft.handler });
  const form = useRef<HTMLFormElement>(null);
  const lastField = useRef<string>(undefined);
  const preview = usePreview(draft, overview);

  const row = request.mode === 'copy' ? undefined : base.row;
  const isGone = !!row && !rows.some(({ id }) => id === row.id);
  const successors = rows.filter(
    ({ id, file, event }) => file === row?.file && event === row.event && !base.ids.includes(id),
  );
  const successor = isGone && successors.length === 1 ? successors[0] : undefined;
  const current = rows.find(({ id }) => id === row?.id);
  const locked = current?.locked ?? (current?.off ? 'This hook is switched off. Switch it on to edit it.' : undefined);

  const change = (next: Draft | ((draft: Draft) => Draft)) => {
    setTouched(true);
    setDraft(next);
  };
  const replace = (next: Draft | ((draft: Draft) => Draft)) => {
    change(next);
    setGeneration(count => count + 1);
  };
  Object.assign(everHad.current, draft.handler);

  useHostMessages<ToSidebarView>(message => {
    if (message.type === 'script')
      replace(before => withField(withField(before, 'args', undefined), 'command', message.command));
  });
  useEffect(
    () => form.current?.querySelector<HTMLElement>(row && !request.mode ? '[required]' : 'select, input')?.focus(),
    [],
  );
  // A fix or a new script removes the button that was pressed, and the focus would go with it.
  useLayoutEffect(() => {
    if (generation > 0 && document.hasFocus()) document.getElementById(lastField.current ?? '')?.focus();
  }, [generation]);
  useEffect(() => {
    if (!successor || touched) return;
    setBase({ row: successor, ids: rows.map(({ id }) => id) });
    setDraft(firstDraft(request, successor, overview));
    setGeneration(count => count + 1);
  }, [successor?.id]);

  function save(id: string | undefined) {
    setSubmitted(true);
    if (form.current?.querySelector('[data-unparsed]')) return;
    edit(
      request.mode === 'matcher' && id
        ? { kind: 'setMatcher', id, matcher: draft.matcher }
        : { kind: 'save', id, draft, copyOf: request.mode === 'copy' ? request.id : undefined },
    );
  }

  function run() {
    setSubmitted(true);
    send(row && !touched ? { type: 'run', id: row.id } : { type: 'runDraft', draft, replaces: row?.id });
  }

  function onKeyDown(event: KeyboardEvent) {
    const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 's';
    const isRun = (event.ctrlKey || event.metaKey) && event.key === 'Enter';
    if (!isSave && !isRun && (event.key !== 'Escape' || touched)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isRun) run();
    else if (!isSave) close();
    else if (!locked) save(row?.id);
  }

  const event = eventNamed(draft.event);
  const { type } = draft.handler;
  const inSkill = destinations.some(({ file, scope }) => file === draft.file && scope === 'skill');
  const fields = isHandlerType(type) ? formFields(type, event, inSkill, Object.keys(draft.handler)) : [];
  const shown = ['event', 'type', 'matcher', ...fields.map(({ name }) => name)];
  // An empty required field is no mistake until the person is done.
  const problems = (preview?.problems ?? []).filter(
    ({ field }) => submitted || field in draft.handler || !fields.some(({ name }) => name === field),
  );
  const about = (name: string) => ({
    problems: problems.filter(({ field }) => (shown.includes(field) ? field : 'type') === name),
    onFix: replace,
  });
  const handlerFields = (rare: boolean) =>
    fields
      .filter(field => field.rare === rare)
      .map(field => (
        <HandlerField
          key={`${field.name} ${generation}`}
          field={field}
          draft={draft}
          onChange={value => change(before => withField(before, field.name, value))}
          {...about(field.name)}
        />
      ));
  const matcherField = (
    <MatcherField
      matcher={draft.matcher}
      preview={preview}
      onChange={matcher => change({ ...draft, matcher })}
      {...about('matcher')}
    />
  );
  const title = request.mode === 'matcher' ? `Matcher on ${draft.event}` : (row?.name ?? 'New hook');

  return (
    <form
      ref={form}
      class="page"
      noValidate
      onKeyDown={onKeyDown}
      onFocusIn={({ target }) =>
        (lastField.current = (target as Element).closest<HTMLElement>('[data-field]')?.dataset.field)
      }
      onSubmit={submit => {
        submit.preventDefault();
        if (!locked) save(row?.id);
      }}
    >
      <FormHeader title={title} row={current} close={close} />
      {locked && (
        <Banner icon="lock" tone="quiet">
          {locked}
        </Banner>
      )}
      {isGone && (touched || !successor) && (
        <StaleBanner
          overwrite={successor && (() => save(successor.id))}
          saveAsNew={request.mode ? undefined : () => save(undefined)}
        />
      )}
      <fieldset disabled={!!locked}>
        {request.mode === 'matcher' ? (
          matcherField
        ) : (
          <>
            <Field
              id="event"
              label="Event"
              help={event && `${event.summary}${event.guard ? '; can block' : ''}.`}
              {...about('event')}
            >
              <Select
                id="event"
                value={draft.event}
                options={EVENT_NAMES.map(name => [name, name])}
                onChange={name => change(withEvent(draft, name))}
              />
            </Field>
            {(event?.matcher ?? draft.matcher) && matcherField}
            <Field
              id="type"
              label="Type"
              help={isHandlerType(type) ? HANDLERS[type].summary : undefined}
              {...about('type')}
            >
              <Select
                id="type"
                value={typeof type === 'string' ? type : ''}
                options={(event?.handlerTypes ?? HANDLER_TYPES).map(name => [name, HANDLERS[name].label])}
                onChange={name => replace(withType(draft, name as HandlerType, everHad.current))}
              />
            </Field>
            {handlerFields(false)}
            <details open={fields.some(({ name, rare }) => rare && name in everHad.current)}>
              <summary>More options</summary>
              {handlerFields(true)}
            </details>
            {!locked && (
              <Field
                id="file"
                label="Save in"
                help={REACH[destinations.find(({ file }) => file === draft.file)?.scope ?? '']}
                {...about('file')}
              >
                <Select
                  id="file"
                  value={draft.file}
                  options={destinations.map(({ file, label }) => [file, label])}
                  onChange={file => change({ ...draft, file })}
                />
              </Field>
            )}
          </>
        )}
      </fieldset>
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
        <Button kind="secondary" onClick={close}>
          {locked ? 'Back' : 'Cancel'}
        </Button>
      </footer>
    </form>
  );
}

const REACH: Record<string, string> = {
  project: 'For everyone on the project, once committed.',
  local: 'For you, in this project. Kept out of git.',
  user: 'For you, in every project.',
};
