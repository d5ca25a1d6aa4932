import type { ComponentChildren } from 'preact';
import type { Draft, FieldProblem } from '../../src/protocol/sidebar-view';
import { Icon, Link } from '../controls/buttons';
import { send } from './send';

export interface Checked {
  problems: FieldProblem[];
  onFix: (draft: Draft) => void;
}

interface Props extends Partial<Checked> {
  id: string;
  /** Absent where the control has a label of its own. */
  label?: string;
  help?: string;
  /** Why the content cannot be read. It says more than `problems` can. */
  error?: string;
  /** Beside the label. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

const LOOKS = { error: ['error', 'error'], warning: ['warning', 'warning'], hint: ['info', 'info'] } as const;

export function Field({ id, label, help, error, action, problems = [], onFix, children }: Props) {
  const isRefused = !!error || problems.some(({ rule }) => rule === 'invalid-handler');
  return (
    <div class="field" data-field={id} data-refused={isRefused || undefined}>
      {label && (
        <div class="heading">
          <label for={id}>{label}</label>
          {action}
        </div>
      )}
      {children}
      <div id={`${id}-about`} aria-live="polite">
        {error && (
          <div class="problem" data-unreadable>
            <Icon name="error" tone="error" />
            <p>{error}</p>
          </div>
        )}
        {(error ? [] : problems).map(({ fixed, repair, inScript, ...problem }) => (
          <div class="problem">
            <Icon name={LOOKS[problem.severity][0]} tone={LOOKS[problem.severity][1]} />
            <p>
              {problem.message}{' '}
              {problem.fix && (
                <Link
                  onClick={() =>
                    fixed ? onFix?.(fixed) : send(repair ? { type: 'repair', ...repair } : { type: 'fix', problem })
                  }
                >
                  {problem.fix}
                </Link>
              )}{' '}
              {inScript && (
                <Link onClick={() => send({ type: 'open', file: problem.file, line: problem.line })}>
                  Open line {problem.line}
                </Link>
              )}
            </p>
          </div>
        ))}
        {help && !error && problems.length === 0 && <p class="help muted">{help}</p>}
      </div>
    </div>
  );
}

interface SelectProps {
  id: string;
  value: string;
  options: [string, string][];
  onChange: (value: string) => void;
}

/** A value that is none of the options is shown as it is, so that opening a form never changes it. */
export function Select({ id, value, options, onChange }: SelectProps) {
  const all = options.some(([option]) => option === value) ? options : [[value, value], ...options];
  return (
    <select
      id={id}
      aria-describedby={`${id}-about`}
      value={value}
      onChange={event => onChange(event.currentTarget.value)}
    >
      {all.map(([option, label]) => (
        <option value={option}>{label}</option>
      ))}
    </select>
  );
}
