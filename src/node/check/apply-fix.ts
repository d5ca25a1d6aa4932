import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { applyChanges } from '../../core/config/edit/apply-changes';
import { applyEdits } from '../../core/config/edit/change';
import type { HookFile } from '../../core/config/hook-file';
import type { Finding } from '../../core/rules/check-file';
import type { FileRepair } from '../../core/rules/rule';
import { readContent } from '../files/read-content';
import { writeContent } from '../files/write-content';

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

/** Applies a finding's fix to the disk. Other findings in that file are then out of date. */
export function applyFix({ fix, file }: Finding, files: readonly HookFile[]): void {
  if (!fix) return;
  if ('repair' in fix) return repairFile(fix.repair);
  const content = readContent(file);
  const hookFile = files.find(({ source }) => source.path === file);
  if (!content) return;
  if ('edits' in fix) writeContent(file, content, applyEdits(content.text, fix.edits));
  else if (hookFile)
    writeContent(
      file,
      content,
      applyChanges(content.text, hookFile.source.format === 'frontmatter' ? 'frontmatter' : 'json', fix.changes),
    );
}
