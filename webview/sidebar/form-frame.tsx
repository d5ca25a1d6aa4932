// What the forms of a hook and of a guardrail share: the header, the keys, and the question before leaving.
import type { ComponentChildren, Ref } from 'preact';
import { useImperativeHandle, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Overview } from '../../src/protocol/sidebar-view';
import { IconButton, Link } from '../controls/buttons';
import { Banner } from './banners';
import './form.css';

export interface FormProps {
  overview: Overview;
  /** The project's name, where several are open. */
  folder?: string;
  /** A save has been sent, and is not answered yet. */
  saving: boolean;
  close: () => void;
  leaveRef: Ref<(then: () => void) => void>;
}

/** `withControl` are the actions of keys that are pressed with Ctrl or Cmd. */
export function useFormFrame(
  { close, leaveRef }: Pick<FormProps, 'close' | 'leaveRef'>,
  isChanged: boolean,
  withControl: Record<string, (event: Event) => void>,
) {
  const form = useRef<HTMLFormElement>(null);
  /** What happens if the person agrees to discard the changes. */
  const [leaving, setLeaving] = useState<{ proceed: () => void }>();
  const focus = (selector: string) => form.current?.querySelector<HTMLElement>(selector)?.focus();
  const leave = (proceed: () => void) => (isChanged ? setLeaving({ proceed }) : proceed());
  const stay = () => setLeaving(undefined);
  const back = () => leave(close);
  useImperativeHandle(leaveRef, () => leave);
  useLayoutEffect(() => leaving && focus('.questions button'), [leaving]);

  function onKeyDown(event: KeyboardEvent) {
    const shortcuts: typeof withControl =
      event.ctrlKey || event.metaKey ? withControl : { escape: leaving ? stay : back };
    const action = shortcuts[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action(event);
  }

  const question = leaving && <DiscardQuestion discard={leaving.proceed} stay={stay} />;
  return { form, focus, stay, back, onKeyDown, question };
}

function DiscardQuestion({ discard, stay }: { discard: () => void; stay: () => void }) {
  const actions = (
    <>
      <Link onClick={stay}>Keep editing</Link>
      <Link onClick={discard}>Discard</Link>
    </>
  );
  return (
    <Banner icon="question" tone="warning" actions={actions}>
      Your changes are not saved. Discard them?
    </Banner>
  );
}

interface HeaderProps {
  title: string;
  folder?: string;
  back: () => void;
  children: ComponentChildren;
}

export function FormHeader({ title, folder, back, children }: HeaderProps) {
  return (
    <header>
      <IconButton icon="arrow-left" label="Back to the list" onClick={back} />
      <h1 title={title}>{title}</h1>
      {folder && (
        <span class="folder muted" title={`In the project ${folder}`}>
          {folder}
        </span>
      )}
      {children}
    </header>
  );
}
