import { useState } from 'preact/hooks';
import { defaultTimeout, eventNamed } from '../../src/core/spec/events';
import type { FormField } from '../../src/core/spec/form-fields';
import type { HandlerType } from '../../src/core/spec/handlers';
import { isObject } from '../../src/core/spec/shape';
import type { Draft } from '../../src/protocol/sidebar-view';
import { Button, IconButton } from '../controls/buttons';
import { Field, Select, type Checked } from './field';
import { send } from './send';

interface ControlProps {
  id: string;
  value: unknown;
  /** Undefined takes the field out. */
  onChange: (value: unknown) => void;
}

const LABELS: Record<string, string> = {
  url: 'URL',
  if: 'Only if',
  args: 'Arguments',
  allowedEnvVars: 'Variables for headers',
  async: 'In the background',
  asyncRewake: 'Wake Claude on exit 2',
};

const labelOf = (name: string) =>
  LABELS[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`);
const asText = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** The control for one field of a handler, chosen by its shape. */
export function HandlerField({
  field,
  draft,
  onChange,
  ...checked
}: Checked & { field: FormField; draft: Draft; onChange: ControlProps['onChange'] }) {
  const { name: id, shape, required } = field;
  const control = { id, value: draft.handler[id], onChange };
  const event = eventNamed(draft.event);

  if (shape.type === 'boolean') {
    return (
      <Field id={id} help={shape.description} {...checked}>
        <Check {...control} label={labelOf(id)} />
      </Field>
    );
  }
  const newScript = id === 'command' && (
    <Button kind="link" onClick={() => send({ type: 'newScript', draft })}>
      New script…
    </Button>
  );
  return (
    <Field id={id} label={labelOf(id)} help={shape.description} action={newScript} {...checked}>
      {shape.enum ? (
        <Select
          id={id}
          value={asText(control.value)}
          options={[['', 'Default'], ...shape.enum.map((value): [string, string] => [String(value), String(value)])]}
          onChange={value => onChange(value || undefined)}
        />
      ) : shape.type === 'array' ? (
        <Lines {...control} keepEmpty={id === 'args'} />
      ) : shape.additionalProperties ? (
        <Pairs {...control} />
      ) : shape.type === 'object' ? (
        <Json {...control} />
      ) : shape.type === 'number' ? (
        <Seconds {...control} usual={event && defaultTimeout(event, draft.handler.type as HandlerType)} />
      ) : (
        <Text {...control} required={required} />
      )}
    </Field>
  );
}

const described = (id: string) => ({ id, 'aria-describedby': `${id}-about`, spellcheck: false });

function Text({ id, value, onChange, required }: ControlProps & { required: boolean }) {
  const props = {
    ...described(id),
    required,
    value: asText(value),
    onInput: (event: Event) => onChange((event.target as HTMLInputElement).value || undefined),
  };
  if (id === 'command' || id === 'prompt')
    return <textarea class={id === 'command' ? 'code' : ''} rows={1} {...props} />;
  return <input class={id === 'statusMessage' ? '' : 'code'} {...props} />;
}

function Check({ id, value, onChange, label }: ControlProps & { label: string }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        {...described(id)}
        checked={value === true}
        onChange={event => onChange(event.currentTarget.checked || undefined)}
      />
      {label}
    </label>
  );
}

function Seconds({ id, value, onChange, usual }: ControlProps & { usual?: number }) {
  const [text, setText] = useState(asText(value));
  const read = (typed: string) => {
    setText(typed);
    onChange(typed.trim() ? (Number.isFinite(Number(typed)) ? Number(typed) : typed) : undefined);
  };
  return (
    <input
      {...described(id)}
      inputMode="decimal"
      placeholder={usual?.toString()}
      value={text}
      onInput={event => read(event.currentTarget.value)}
    />
  );
}

/** With `keepEmpty`, an empty list means something else than none, so a checkbox says whether there is one. */
function Lines({ id, value, onChange, keepEmpty }: ControlProps & { keepEmpty: boolean }) {
  const [text, setText] = useState(Array.isArray(value) ? value.map(asText).join('\n') : asText(value));
  const read = (typed: string) => {
    const lines = typed.split('\n').filter(Boolean);
    setText(typed);
    onChange(lines.length > 0 || keepEmpty ? lines : undefined);
  };
  return (
    <>
      {keepEmpty && (
        <Check
          id={`${id}-on`}
          label="Run without a shell"
          value={value !== undefined}
          onChange={on => (on ? read(text) : onChange(undefined))}
        />
      )}
      {(!keepEmpty || value !== undefined) && (
        <textarea
          class="code"
          rows={1}
          {...described(id)}
          placeholder="One on each line"
          value={text}
          onInput={event => read(event.currentTarget.value)}
        />
      )}
    </>
  );
}

/** Header values are masked, since they are often secrets. */
function Pairs({ id, value, onChange }: ControlProps) {
  const [pairs, setPairs] = useState(
    Object.entries(isObject(value) ? value : {}).map(([name, inner]) => [name, asText(inner)] as const),
  );
  const [revealed, setRevealed] = useState(false);
  const update = (next: typeof pairs) => {
    const named = next.filter(([name]) => name);
    setPairs(next);
    onChange(named.length > 0 ? Object.fromEntries(named) : undefined);
  };
  return (
    <>
      {pairs.map(([name, text], index) => (
        <div class="pair">
          <input
            class="code"
            id={index === 0 ? id : undefined}
            aria-label="Header name"
            placeholder="Name"
            value={name}
            onInput={event => update(pairs.with(index, [event.currentTarget.value, text]))}
          />
          <input
            class="code"
            {...(revealed ? { type: 'text' } : { type: 'password' })}
            aria-label="Header value"
            placeholder="Value"
            value={text}
            onInput={event => update(pairs.with(index, [name, event.currentTarget.value]))}
          />
          <IconButton icon="close" label="Remove this header" onClick={() => update(pairs.toSpliced(index, 1))} />
        </div>
      ))}
      <p class="actions">
        <Button kind="link" onClick={() => update([...pairs, ['', '']])}>
          Add a header
        </Button>
        {pairs.length > 0 && (
          <Button kind="link" onClick={() => setRevealed(!revealed)}>
            {revealed ? 'Hide values' : 'Show values'}
          </Button>
        )}
      </p>
    </>
  );
}

function Json({ id, value, onChange }: ControlProps) {
  const [text, setText] = useState(JSON.stringify(value, null, 2) ?? '');
  const [error, setError] = useState<string>();
  const read = (typed: string) => {
    setText(typed);
    try {
      onChange(typed.trim() ? JSON.parse(typed) : undefined);
      setError(undefined);
    } catch (failure) {
      setError((failure as Error).message);
    }
  };
  return (
    <>
      <textarea
        class="code"
        rows={1}
        {...described(id)}
        aria-invalid={!!error}
        placeholder="{ }"
        value={text}
        onInput={event => read(event.currentTarget.value)}
      />
      {error && (
        <p data-unparsed role="alert">
          This is not JSON, so it cannot be saved: {error}
        </p>
      )}
    </>
  );
}
