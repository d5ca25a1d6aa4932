import { Button } from '../controls/buttons';
import { send } from './send';

export function LineLink({ file, line }: { file: string; line: number }) {
  return (
    <Button kind="link" title={file} onClick={() => send({ type: 'open', file, line })}>
      {file.split(/[\\/]/).at(-1)}:{line}
    </Button>
  );
}
