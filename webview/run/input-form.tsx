import { useEffect, useRef, useState } from 'preact/hooks';
import { eventNamed } from '../../src/core/spec/events';
import type { QuickField, RunState } from '../../src/protocol/run-view';
import { Button, IconButton, Link } from '../controls/buttons';
import { send } from './send';

const hasVerdictToKeep = ({ report, stale, problem, verification, running, isCase }: RunState) =>
  report?.handlers.every(({ result }) => result !== 'cancelled') &&
  !stale &&
  !problem &&
  !verification &&
  !running &&
  !isCase;

export function InputForm({ state }: { state: RunState }) {
  const { samples, sample, fields, revision, running } = state;
  const tool = fields.find(field => field.path === 'tool_name')?.value;
  return (
    <section class="input" aria-label="Input">
      <label for="sample">Sample</label>
      <div class="row">
        <select
          id="sample"
          value={sample ?? ''}
          onChange={event => send({ type: 'pickSample', label: event.currentTarget.value })}
        >
          {!sample && <option value="">Edited input</option>}
          {samples.map(({ label, dangerous }) => (
            <option value={label}>{dangerous ? `${label} (dangerous)` : label}</option>
          ))}
        </select>
        {/* Before Run, so that Run stays under the pointer. */}
        {running && (
          <Button kind="secondary" onClick={() => send({ type: 'cancel' })}>
            Cancel
          </Button>
        )}
        <Button
          kind="primary"
          icon={running ? 'loading' : 'play'}
          title="Run (Enter)"
          onClick={() => send({ type: 'run' })}
        >
          Run
        </Button>
      </div>
      {fields.map(field => (
        <Field
          key={field.path}
          field={field}
          generation={`${revision} ${field.value === true} ${field.path === 'tool_name' ? '' : tool}`}
        />
      ))}
      <div class="row links">
        <label class="switch" title="Shows the lines that ran, and what the hook started and changed.">
          <input
            type="checkbox"
            checked={state.tracing}
            onChange={event => send({ type: 'setTracing', on: event.currentTarget.checked })}
          />
          Trace
        </label>
        <Link onClick={() => send({ type: 'editJson' })}>Edit as JSON</Link>
        {state.subfolder && (
          <Link
            title="A hook runs in Claude's working folder, which follows its cd."
            onClick={() => send({ type: 'runFrom', subfolder: !state.inSubfolder })}
          >
            {state.inSubfolder ? 'Run from the project folder' : `Run after cd ${state.subfolder}`}
          </Link>
        )}
        {eventNamed(state.event)?.loops && !state.isCase && (
          <Link title="Runs the first and the second pass." onClick={() => send({ type: 'verify' })}>
            Verify Stop hook
          </Link>
        )}
        {hasVerdictToKeep(state) && (
          <Link title="Keeps this input and verdict as a test." onClick={() => send({ type: 'saveCase' })}>
            Save as case
          </Link>
        )}
      </div>
    </section>
  );
}

/** The field owns its text while it is typed in: an echo from the extension would move the caret. */
function Field({ field, generation }: { field: QuickField; generation: string }) {
  const { path, label, choices } = field;
  const [value, setValue] = useState(field.value);
  const seen = useRef(generation);
  useEffect(() => {
    if (seen.current !== generation) setValue(field.value);
    seen.current = generation;
  });
  const change = (next: string | boolean) => {
    setValue(next);
    send({ type: 'setField', path, value: next });
  };
  return (
    <>
      <label for={path} class="code">
        {label}
      </label>
      <div class="row">
        {typeof value === 'boolean' ? (
          <input id={path} type="checkbox" checked={value} onChange={event => change(event.currentTarget.checked)} />
        ) : choices?.includes(value) ? (
          <select id={path} value={value} onChange={event => change(event.currentTarget.value)}>
            {choices.map(choice => (
              <option>{choice}</option>
            ))}
          </select>
        ) : (
          <textarea
            id={path}
            class="code"
            rows={1}
            spellcheck={false}
            value={value}
            onInput={event => change(event.currentTarget.value)}
          />
        )}
        {field.isFile && (
          <IconButton icon="folder-opened" label="Use a real file" onClick={() => send({ type: 'pickFile', path })} />
        )}
      </div>
    </>
  );
}
