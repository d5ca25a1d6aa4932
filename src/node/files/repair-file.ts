import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import type { FileRepair } from '../../core/rules/rule';

export function repairFile({ action, path }: FileRepair): void {
  if (action === 'make-executable') {
    const { mode } = statSync(path);
    chmodSync(path, mode | ((mode & 0o444) >> 2));
    return;
  }
  // As Latin-1, every byte comes back as it was.
  const bytes = readFileSync(path, 'latin1');
  writeFileSync(
    path,
    action === 'use-lf' ? bytes.replaceAll('\r\n', '\n') : bytes.replace(/^\xEF\xBB\xBF/, ''),
    'latin1',
  );
}
