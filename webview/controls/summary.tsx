import type { ComponentChildren } from 'preact';
import { Icon } from './buttons';

/** The line of a `details` element that opens it, with VS Code's twistie. */
export function Summary({ muted, children }: { muted?: boolean; children: ComponentChildren }) {
  return (
    <summary class={muted ? 'muted' : undefined}>
      <Icon name="chevron-right" />
      {children}
    </summary>
  );
}
