import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton, Link } from '../controls/buttons';
import { isSame } from './merge';
import { asText, readJson, readLines, readNumber, readPairs, showJson, showPairs, type Reading } from './typed-values';

export interface ControlProps {
  id: string;
  value: unknown;
  /** Undefined takes the field out. */
  onChange: (value: unknown) => void;
}

/** Keeps a control's content as it was typed, until its value is changed from elsewhere. */
function useTyped<Typed>(
  { value, onChange }: ControlProps,
  show: (value: unknown) => Typed,
  read: (typed: Typed) => Reading,
): [Typed, (typed: Typed) => void] {
  const [last, setLast] = useState<Typed>();
  const update = (typed: Typed) => {
    setLast(typed);
    onChange(read(typed).value);
  };
  return [last !== undefined && isSame(read(last).value, value) ? last : show(value), update];
}

const described = (id: string) => ({ id, 'aria-describedby': `${id}-about`, spellcheck: false });

export function Text({ id, value, onChange, required }: ControlProps & { required: boolean }) {
  const props = {
    ...described(id),
    required,
    value: asText(value),
    onInput: (event: Event) => onChange((event.target as HTMLInputElement).value || undefined),
  };
  if (id === 'command' || id === 'prompt')
    return <textarea class={id === 'command' ? 'code' : ''} rows={1} {...props} />;
  return <input class={['statusMessage', 'reason', 'name'].includes(id) ? '' : 'code'} {...props} />;
}

export function Check({ id, value, onChange, label }: ControlProps & { label: string }) {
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

export function Seconds({ usual, ...props }: ControlProps & { usual?: number }) {
  const [text, update] = useTyped(props, asText, readNumber);
  return (
    <input
      {...described(props.id)}
      inputMode="decimal"
      placeholder={usual?.toString()}
      value={text}
      onInput={event => update(event.currentTarget.value)}
    />
  );
}

const listOf = (value: unknown) => (value === undefined ? [] : [value].flat().map(asText));

export function Lines(props: ControlProps) {
  const [text, update] = useTyped(props, value => listOf(value).join('\n'), readLines);
  return <Area id={props.id} placeholder="One on each line" value={text} update={update} />;
}

export function Json(props: ControlProps) {
  const [text, update] = useTyped(props, showJson, readJson);
  return <Area id={props.id} placeholder="{ }" value={text} update={update} />;
}

interface AreaProps {
  id: string;
  placeholder: string;
  value: string;
  update: (text: string) => void;
}

function Area({ id, update, ...rest }: AreaProps) {
  return (
    <textarea class="code" rows={1} {...described(id)} {...rest} onInput={event => update(event.currentTarget.value)} />
  );
}

/** The line of links under a list. Its first adds an entry, and puts the cursor there. */
function AddEntry({ label, add, children }: { label: string; add: () => void; children?: ComponentChildren }) {
  const line = useRef<HTMLParagraphElement>(null);
  const [added, setAdded] = useState(0);
  useLayoutEffect(() => {
    if (added > 0) line.current?.previousElementSibling?.querySelector<HTMLElement>('input, textarea')?.focus();
  }, [added]);
  const onClick = () => {
    add();
    setAdded(added + 1);
  };
  return (
    <p ref={line} class="actions">
      <Link onClick={onClick}>{label}</Link>
      {children}
    </p>
  );
}

/** An argument may be empty or span lines, so each has a box. An empty list is not none, so a checkbox tells which. */
export function Arguments({ id, value, onChange }: ControlProps) {
  const [hidden, setHidden] = useState<string[]>([]);
  const list = listOf(value);
  const toggle = (on: unknown) => {
    setHidden(list);
    onChange(on ? hidden : undefined);
  };
  return (
    <>
      <Check id={id} label="Run without a shell" value={value !== undefined} onChange={toggle} />
      {list.map((text, index) => (
        <div class="pair">
          <textarea
            class="code"
            rows={1}
            spellcheck={false}
            aria-label={`Argument ${index + 1}`}
            placeholder="Empty"
            value={text}
            onInput={event => onChange(list.with(index, event.currentTarget.value))}
          />
          <IconButton icon="close" label="Remove this argument" onClick={() => onChange(list.toSpliced(index, 1))} />
        </div>
      ))}
      {value !== undefined && <AddEntry label="Add an argument" add={() => onChange([...list, ''])} />}
    </>
  );
}

/** Header values are masked, since they are often secrets. */
export function Pairs(props: ControlProps) {
  const { id } = props;
  const [pairs, update] = useTyped(props, showPairs, readPairs);
  const [revealed, setRevealed] = useState(false);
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
      <AddEntry label="Add a header" add={() => update([...pairs, ['', '']])}>
        {pairs.length > 0 && (
          <Link onClick={() => setRevealed(!revealed)}>{revealed ? 'Hide values' : 'Show values'}</Link>
        )}
      </AddEntry>
    </>
  );
}
