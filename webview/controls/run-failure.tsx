import { Button, Icon } from './buttons';

interface RunFailureProps {
  message: string;
  untrusted?: boolean;
  /** Left out inside a region that is read aloud already. */
  role?: 'alert';
  onManageTrust: () => void;
}

/** Why hooks did not run, in the place of their result. */
export function RunFailure({ message, untrusted, role, onManageTrust }: RunFailureProps) {
  return (
    <section class="verdict problem tone-warning" role={role}>
      <Icon name={untrusted ? 'workspace-untrusted' : 'warning'} tone="warning" />
      <p>
        {message}{' '}
        {untrusted && (
          <Button kind="link" onClick={onManageTrust}>
            Manage Workspace Trust
          </Button>
        )}
      </p>
    </section>
  );
}
