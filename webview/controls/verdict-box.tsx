import type { ComponentChildren } from 'preact';
import type { RunProblem } from '../../src/protocol/run-view';
import { post } from '../host';
import { Icon, Link, type Look } from './buttons';

interface Props {
  look: Look;
  /** A stale verdict loses its colour. */
  stale?: string;
  /** A class for the stylesheet. */
  variant?: 'real' | 'problem';
  role?: 'status' | 'alert';
  'aria-label'?: string;
  'data-kind'?: string;
  children: ComponentChildren;
}

export function VerdictBox({ look: [icon, freshTone], stale, variant, children, ...attributes }: Props) {
  const tone = stale ? 'quiet' : freshTone;
  return (
    <section class={`verdict ${variant ?? ''} tone-${tone}`} {...attributes}>
      <Icon name={icon} tone={tone} />
      <div>{children}</div>
    </section>
  );
}

/** Why hooks did not run, in the place of their result. It needs no `role` inside a region that is read aloud. */
export function RunFailure({ message, untrusted, role }: RunProblem & Pick<Props, 'role'>) {
  return (
    <VerdictBox look={[untrusted ? 'workspace-untrusted' : 'warning', 'warning']} variant="problem" role={role}>
      <p>
        {message} {untrusted && <Link onClick={() => post({ type: 'manageTrust' })}>Manage Workspace Trust</Link>}
      </p>
    </VerdictBox>
  );
}
