import type { Suspect } from '../../src/protocol/run-view';
import { Icon } from '../controls/buttons';
import { LineLink } from './line-link';

/** The hook's findings, where they may explain its verdict. */
export function Suspects({ suspects }: { suspects: Suspect[] }) {
  return (
    <>
      {suspects.map(({ rule, message, file, line }) => (
        <p class="suspect" title={rule}>
          <Icon name="warning" tone="warning" /> {message} <LineLink file={file} line={line} />
        </p>
      ))}
    </>
  );
}
