import type { Suspect } from '../../src/protocol/run-view';
import { Button, Icon } from '../controls/buttons';
import { send } from './send';

/** The hook's findings, where they may explain its verdict. */
export function Suspects({ suspects }: { suspects: Suspect[] }) {
  return (
    <>
      {suspects.map(({ rule, message, file, line }) => (
        <p class="suspect" title={rule}>
          <Icon name="warning" tone="warning" /> {message}{' '}
          <Button kind="link" title={file} onClick={() => send({ type: 'open', file, line })}>
            {file.split(/[\\/]/).at(-1)}:{line}
          </Button>
        </p>
      ))}
    </>
  );
}
