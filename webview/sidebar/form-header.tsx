import type { HookRow } from '../../src/protocol/sidebar-view';
import { IconButton } from '../controls/buttons';
import { send } from './send';

interface Props {
  title: string;
  folder?: string;
  row?: HookRow;
  close: () => void;
}

export function FormHeader({ title, folder, row, close }: Props) {
  const script = row?.script;
  return (
    <header>
      <IconButton icon="arrow-left" label="Back to the list" onClick={close} />
      <h1 title={title}>{title}</h1>
      {folder && (
        <span class="folder muted" title={`In the project ${folder}`}>
          {folder}
        </span>
      )}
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
