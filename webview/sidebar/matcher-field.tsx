import { useState } from 'preact/hooks';
import type { DraftPreview } from '../../src/protocol/sidebar-view';
import { Field, type Checked } from './field';
import { readMatcher } from './typed-values';

const FIRST_CHOICES = 8;

export function MatcherField({
  matcher,
  preview,
  onChange,
  ...checked
}: Checked & { matcher: string; preview?: DraftPreview; onChange: (matcher: string) => void }) {
  const [expanded, setExpanded] = useState(false);
  const [stop, setStop] = useState(0);
  const choices = preview?.choices ?? [];
  const { values, toggled } = readMatcher(matcher);
  const shown = choices.filter((choice, index) => expanded || index < FIRST_CHOICES || values.includes(choice));

  /** The chips are one tab stop, and the arrow keys move among them. */
  function onKeyDown(event: KeyboardEvent) {
    const chip = event.target as Element;
    const next = { ArrowRight: chip.nextElementSibling, ArrowLeft: chip.previousElementSibling }[event.key];
    if (next instanceof HTMLElement) next.focus();
  }
  const chip = (index: number) =>
    ({
      type: 'button',
      class: 'chip',
      tabIndex: index === Math.min(stop, shown.length - 1) ? 0 : -1,
      onFocus: () => setStop(index),
    }) as const;

  return (
    <Field id="matcher" label="Matcher" help={preview?.matches} {...checked}>
      <input
        id="matcher"
        class="code"
        aria-describedby="matcher-about"
        placeholder="Everything"
        spellcheck={false}
        value={matcher}
        onInput={event => onChange(event.currentTarget.value)}
      />
      {shown.length > 0 && (
        <div class="chips" role="toolbar" aria-label="Values" onKeyDown={onKeyDown}>
          {shown.map((choice, index) => (
            <button
              key={choice}
              {...chip(index)}
              aria-pressed={values.includes(choice)}
              onClick={() => onChange(toggled(choice))}
            >
              {choice}
            </button>
          ))}
          {(expanded || shown.length < choices.length) && (
            <button key="" {...chip(shown.length)} onClick={() => setExpanded(!expanded)}>
              {expanded ? 'Fewer' : `${choices.length - shown.length} more`}
            </button>
          )}
        </div>
      )}
    </Field>
  );
}
