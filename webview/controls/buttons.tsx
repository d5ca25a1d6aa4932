import type { ComponentChildren } from 'preact';
import type { Tone } from '../../src/protocol/results';
import './controls.css';

export type { Tone };
export type Look = [icon: string, tone: Tone];

export function Icon({ name, tone }: { name: string; tone?: Tone }) {
  const spin = name === 'loading' ? ' codicon-modifier-spin' : '';
  return <span class={`codicon codicon-${name}${spin}${tone ? ` tone-${tone}` : ''}`} aria-hidden="true" />;
}

interface ButtonProps {
  kind: 'primary' | 'secondary' | 'link';
  icon?: string;
  title?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** It takes a double click for one, and keeps the focus while it is disabled, which a natively disabled button loses. */
export function Button({ kind, icon, title, disabled, onClick, children }: ButtonProps) {
  const press = ({ detail }: MouseEvent) => !disabled && detail <= 1 && onClick();
  return (
    <button type="button" class={kind} title={title} aria-disabled={disabled} onClick={press}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export const Link = (props: Omit<ButtonProps, 'kind'>) => <Button kind="link" {...props} />;

interface IconButtonProps {
  icon: string;
  label: string;
  tabIndex?: number;
  disabled?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="icon" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** The line of a `details` element that opens it, with VS Code's twistie. */
export function Summary({ muted, children }: { muted?: boolean; children: ComponentChildren }) {
  return (
    <summary class={muted ? 'muted' : undefined}>
      <Icon name="chevron-right" />
      {children}
    </summary>
  );
}
