import { useRef } from 'preact/hooks';
import { EVENT_NAMES, eventNamed } from '../../src/core/spec/events';
import { formFields } from '../../src/core/spec/form-fields';
import { HANDLER_TYPES, HANDLERS, isHandlerType, type HandlerType } from '../../src/core/spec/handlers';
import type { Draft, Overview } from '../../src/protocol/sidebar-view';
import { Summary } from '../controls/buttons';
import { setAside, withEvent, withField, withType } from './draft';
import { Field, Select } from './field';
import { HandlerField } from './handler-field';
import { MatcherField } from './matcher-field';
import { merge } from './merge';
import { usePreview, type Editing } from './use-draft';

const REACH: Record<string, string> = {
  project: 'For everyone on the project, once committed.',
  local: 'For you, in this project. Kept out of git.',
  user: 'For you, in every project.',
};

interface Props {
  editing: Editing;
  overview: Overview;
  onlyMatcher: boolean;
  locked: boolean;
  /** The person has tried to save or run. */
  submitted: boolean;
}

export function FormFields({ editing: { draft, change }, overview, onlyMatcher, locked, submitted }: Props) {
  const { destinations } = overview;
  const { preview, draft: previewed = draft } = usePreview(draft, overview) ?? {};
  // A fix is worked out for the previewed draft, and more may have been typed since.
  const onFix = (fixed: Draft) => change(before => merge(previewed, before, fixed).draft);
  const aside = useRef(setAside(draft));
  aside.current = setAside(draft, aside.current);

  const event = eventNamed(draft.event);
  const { type } = draft.handler;
  const inSkill = destinations.some(({ file, scope }) => file === draft.file && scope === 'skill');
  const fields = isHandlerType(type) ? formFields(type, event, inSkill, Object.keys(draft.handler)) : [];
  // Emptying the last of these fields must not fold it away under the cursor.
  const hasRare = useRef(false);
  hasRare.current ||= fields.some(({ name, rare }) => rare && name in draft.handler);
  const shown = ['file', 'event', 'type', 'matcher', ...fields.map(({ name }) => name)];
  // An empty required field is no mistake until the person is done.
  const problems = (preview?.problems ?? []).filter(
    ({ field }) => submitted || field in draft.handler || !fields.some(({ name }) => name === field),
  );
  const about = (name: string) => ({
    problems: problems.filter(({ field }) => (shown.includes(field) ? field : 'type') === name),
    onFix,
  });
  const handlerFields = (rare: boolean) =>
    fields
      .filter(field => field.rare === rare)
      .map(field => (
        <HandlerField
          key={field.name}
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
      onChange={matcher => change(before => ({ ...before, matcher }))}
      {...about('matcher')}
    />
  );

  if (onlyMatcher) return matcherField;
  return (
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
          onChange={name => change(before => withEvent(before, name, aside.current.matchers))}
        />
      </Field>
      {(event?.matcher ?? draft.matcher) && matcherField}
      <Field id="type" label="Type" help={isHandlerType(type) ? HANDLERS[type].summary : undefined} {...about('type')}>
        <Select
          id="type"
          value={typeof type === 'string' ? type : ''}
          options={(event?.handlerTypes ?? HANDLER_TYPES).map(name => [name, HANDLERS[name].label])}
          onChange={name => change(before => withType(before, name as HandlerType, aside.current.fields))}
        />
      </Field>
      {handlerFields(false)}
      <details open={hasRare.current}>
        <Summary>More options</Summary>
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
            onChange={file => change(before => ({ ...before, file }))}
          />
        </Field>
      )}
    </>
  );
}
