import type { ComponentChildren } from 'preact';
import type { Intent, Notice, Overview } from '../../src/protocol/sidebar-view';
import { Button, Icon, IconButton, type Tone } from '../controls/buttons';
import { send } from './send';

export function Banner({
  icon,
  tone,
  children,
  actions,
}: {
  icon: string;
  tone: Tone;
  children: ComponentChildren;
  actions?: ComponentChildren;
}) {
  return (
    <div class={`banner tone-${tone}`}>
      <Icon name={icon} tone={tone} />
      <div>
        <p>{children}</p>
        {actions && <div class="actions">{actions}</div>}
      </div>
    </div>
  );
}

export function Banners({
  overview: { disabledBy, broken },
  edit,
}: {
  overview: Overview;
  edit: (intent: Intent) => void;
}) {
  return (
    <>
      {disabledBy && (
        <Banner
          icon="debug-pause"
          tone="warning"
          actions={
            !disabledBy.locked && (
              <Button kind="link" onClick={() => edit({ kind: 'disableAll', file: disabledBy.file, on: false })}>
                Switch them on
              </Button>
            )
          }
        >
          <strong>All hooks are off</strong>, in the {disabledBy.source} settings.
        </Banner>
      )}
      {broken.map(problem => (
        <Banner
          icon="error"
          tone="error"
          actions={
            <>
              {problem.fix && (
                <Button kind="link" onClick={() => send({ type: 'fix', problem })}>
                  {problem.fix}
                </Button>
              )}
              <Button
                kind="link"
                title={problem.file}
                onClick={() => send({ type: 'open', file: problem.file, line: problem.line })}
              >
                Open line {problem.line}
              </Button>
            </>
          }
        >
          <strong>{problem.source}:</strong> {problem.message}
        </Banner>
      ))}
    </>
  );
}

export function NoticeBar({ notice, dismiss }: { notice?: Notice; dismiss: () => void }) {
  return (
    <div class="notice" role="status">
      {notice && (
        <div class={notice.failed ? 'failed' : ''}>
          <Icon name={notice.failed ? 'error' : 'check'} tone={notice.failed ? 'error' : 'ok'} />
          <p>
            {notice.text}{' '}
            {notice.undoId && (
              <Button kind="link" onClick={() => send({ type: 'undo', id: notice.undoId })}>
                Undo
              </Button>
            )}
          </p>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
