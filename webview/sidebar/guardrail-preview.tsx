import { useEffect, useState } from 'preact/hooks';
import type { Guardrail, Overview, RulePreview, ToSidebarView } from '../../src/protocol/sidebar-view';
import { Icon, type Look } from '../controls/buttons';
import { useHostMessages } from '../host';
import { Banner } from './banners';
import { send } from './send';

export const OUTCOME_LOOKS: Record<RulePreview['then'], Look> = {
  block: ['circle-slash', 'block'],
  ask: ['question', 'warning'],
  allow: ['pass', 'ok'],
};
const DEBOUNCE_MS = 150;

interface Props {
  guardrail?: Guardrail;
  replaces?: Guardrail;
  overview: Overview;
}

/** What the guardrail in the form would do. No hook runs for it. */
export function GuardrailPreview({ guardrail, replaces, overview }: Props) {
  const [preview, setPreview] = useState<RulePreview>();
  useHostMessages<ToSidebarView>(message => message.type === 'rulePreview' && setPreview(message.preview));
  useEffect(() => {
    if (!guardrail) return setPreview(undefined);
    const timer = setTimeout(() => send({ type: 'previewGuardrail', guardrail, replaces }), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(guardrail), overview]);
  if (!guardrail || !preview) return null;

  const { then, warnings, alternative, sections } = preview;
  return (
    <div class="preview" aria-live="polite">
      {warnings.map(text => (
        <Banner icon="warning" tone="warning">
          {text}
        </Banner>
      ))}
      {alternative && (
        <Banner icon="lightbulb" tone="info">
          {alternative}
        </Banner>
      )}
      {sections.map(({ kind, title, calls, note }) => {
        const [icon, tone]: Look = kind === 'misses' ? ['circle-large-outline', 'quiet'] : OUTCOME_LOOKS[then];
        return (
          <section data-kind={kind}>
            <h2>{title}</h2>
            <ul>
              {calls.map(({ text, detail }) => (
                <li>
                  <Icon name={icon} tone={tone} />
                  <span>
                    <span class="code">{text}</span> <span class="muted">{detail}</span>
                  </span>
                </li>
              ))}
            </ul>
            {note && <p class="muted">{note}</p>}
          </section>
        );
      })}
    </div>
  );
}
