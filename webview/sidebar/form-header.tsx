import type { HookRow } from '../../src/protocol/sidebar-view';
import { Button, IconButton } from '../controls/buttons';
import { Banner } from './banners';
import { send } from './send';

export function FormHeader({ title, row, close }: { title: string; row?: HookRow; close: () => void }) {
  const script = row?.script;
  return (
    <header>
      <IconButton icon="arrow-left" label="Back to the list" onClick={close} />
      <h1>{title}</h1>
      {script && (
        <IconButton icon="file-code" label="Open the script" onClick={() => send({ type: 'open', file: script })} />
      )}
      {row && (
        <IconButton
          icon="go-to-file"
          label="Open the definition"
          onClick={() => send({ type: 'open', file: row.file, line: row.line })}
        />
      )}
    </header>
  );
}

/** Each way out is offered where it is given. */
export function StaleBanner({ overwrite, saveAsNew }: { overwrite?: () => void; saveAsNew?: () => void }) {
  const actions = Object.entries({ 'Overwrite it': overwrite, 'Save as a new hook': saveAsNew }).map(
    ([label, act]) =>
      act && (
        <Button kind="link" onClick={act}>
          {label}
        </Button>
      ),
  );
  return (
    <Banner icon="warning" tone="warning" actions={actions}>
      This hook has been changed or removed in its file. Your input is kept.
    </Banner>
  );
}
