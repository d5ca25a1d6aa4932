import { defaultTimeout, eventNamed } from '../../src/core/spec/events';
import type { FormField } from '../../src/core/spec/form-fields';
import type { HandlerType } from '../../src/core/spec/handlers';
import type { Shape } from '../../src/core/spec/shape';
import type { Draft } from '../../src/protocol/sidebar-view';
import { Link } from '../controls/buttons';
import { Field, Select, type Checked } from './field';
import { send } from './send';
import { asText, readJson, readPairs, showJson, showPairs } from './typed-values';
import { Arguments, Check, Json, Lines, Pairs, Seconds, Text, type ControlProps } from './value-controls';

const LABELS: Record<string, string> = {
  file: 'Save in',
  url: 'URL',
  if: 'Only if',
  args: 'Arguments',
  allowedEnvVars: 'Variables for headers',
  async: 'In the background',
  asyncRewake: 'Wake Claude on exit 2',
};

export const labelOf = (name: string) =>
  LABELS[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`);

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
  const newScript = id === 'command' && <Link onClick={() => send({ type: 'newScript', draft })}>New script…</Link>;
  return (
    <Field
      id={id}
      label={labelOf(id)}
      help={shape.description}
      action={newScript}
      error={errorIn(shape, control.value)}
      {...checked}
    >
      {shape.enum ? (
        <Select
          id={id}
          value={asText(control.value)}
          options={[['', 'Default'], ...shape.enum.map((value): [string, string] => [String(value), String(value)])]}
          onChange={value => onChange(value || undefined)}
        />
      ) : id === 'args' ? (
        <Arguments {...control} />
      ) : shape.type === 'array' ? (
        <Lines {...control} />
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

/** Why what was typed is no value yet. */
function errorIn(shape: Shape, value: unknown): string | undefined {
  if (shape.additionalProperties) return readPairs(showPairs(value)).error;
  return shape.type === 'object' ? readJson(showJson(value)).error : undefined;
}
