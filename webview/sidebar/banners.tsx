import type { ComponentChildren } from 'preact';
import type { Intent, Notice, Overview } from '../../src/protocol/sidebar-view';
import { Icon, IconButton, Link, type Tone } from '../controls/buttons';
import { send } from './send';

interface BannerProps {
  icon: string;
  tone: Tone;
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Banner({ icon, tone, children, actions }: BannerProps) {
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

export function Banners({ overview, edit }: { overview: Overview; edit: (intent: Intent) => void }) {
  const { disabledBy, broken } = overview;
  return (
    <>
      {disabledBy && (
        <Banner
          icon="debug-pause"
          tone="warning"
          actions={
            !disabledBy.locked && (
              <Link onClick={() => edit({ kind: 'disableAll', file: disabledBy.file, on: false })}>Switch them on</Link>
            )
          }
        >
          <strong>All hooks are off</strong>, in the {disabledBy.source} settings.
        </Banner>
      )}
      {broken.map(problem => (
        <BrokenFile problem={problem} text={problem.message} />
      ))}
      <BrokenRules guardrails={overview.guardrails} />
    </>
  );
}

export function BrokenRules({ guardrails, more }: { guardrails: Overview['guardrails']; more?: string }) {
  const { file, fault } = guardrails;
  if (!fault) return null;
  const open = (
    <Link title={file} onClick={() => send({ type: 'open', file, line: fault.line })}>
      Open line {fault.line}
    </Link>
  );
  return (
    <Banner icon="error" tone="error" actions={open}>
      <strong>guardrails.json is broken:</strong> {fault.message}. Its hook blocks calls until that is repaired. {more}
    </Banner>
  );
}

export function BrokenFile({ problem, text }: { problem: Overview['broken'][number]; text: string }) {
  const actions = (
    <>
      {problem.fix && <Link onClick={() => send({ type: 'fix', problem })}>{problem.fix}</Link>}
      <Link title={problem.file} onClick={() => send({ type: 'open', file: problem.file, line: problem.line })}>
        Open line {problem.line}
      </Link>
    </>
  );
  return (
    <Banner icon="error" tone="error" actions={actions}>
      <strong>{problem.source}:</strong> {text}
    </Banner>
  );
}

export function NoticeLine({ notice, dismiss }: { notice: Notice; dismiss: () => void }) {
  return (
    <div class={notice.failed ? 'failed' : ''}>
      <Icon name={notice.failed ? 'error' : 'check'} tone={notice.failed ? 'error' : 'ok'} />
      <p>
        {notice.text} {notice.undoId && <Link onClick={() => send({ type: 'undo', id: notice.undoId })}>Undo</Link>}
      </p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
