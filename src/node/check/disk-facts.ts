import type { LRParser } from '@lezer/lr';
import { existsSync, statSync } from 'node:fs';
import type { CodeFacts } from '../../core/checking/code/loader';
import type { Reading } from '../../core/checking/code/reading';
import { readingOf } from '../../core/checking/code/remembered';
import type { Facts } from '../../core/checking/rules/rule';
import type { Hook } from '../../core/configuration/hook';
import { memoize } from '../../core/memo';
import { absolutePath } from '../files/paths';
import { ProjectReader } from '../files/project-reader';
import { logError } from '../log-error';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { tryRegex } from '../regex';

interface Grammar {
  parser: LRParser;
}

/* eslint-disable @typescript-eslint/no-require-imports -- an import would unpack both grammars at every start. */
const LOADERS = {
  python: () => (require('@lezer/python') as Grammar).parser,
  javascript: () => (require('@lezer/javascript') as Grammar).parser.configure({ dialect: 'ts' }),
};

export const parser: CodeFacts['parser'] = language => LOADERS[language]();

function kindOf(path: string, platform: string): ReturnType<Facts['kindOf']> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Windows and Git Bash both find ruff.exe by the name ruff.
    if (!stats) return platform === 'win32' && existsSync(`${path}.exe`) ? 'executable' : 'missing';
    if (stats.isDirectory()) return 'folder';
    return platform === 'win32' || stats.mode & 0o111 ? 'executable' : 'file';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? 'missing' : undefined;
  }
}

/** Facts that are looked up once. */
export function diskFacts(reader: ProjectReader): Facts {
  const { platform, home, distDir, env } = reader.machine;
  const aboutPath = <T>(answer: (path: string) => T) =>
    memoize((written: string) => {
      const path = absolutePath(written);
      reader.consult(path);
      return answer(path);
    });
  const kindOnDisk = aboutPath(path => kindOf(path, platform));
  const contentOf = aboutPath(path => reader.content(path));
  return {
    platform,
    home,
    distDir,
    tryRegex,
    parser,
    logError,
    // To Git Bash, a path such as /usr/bin/python3 leads into its own folder.
    kindOf: path => (platform === 'win32' && path.startsWith('/') ? undefined : kindOnDisk(path)),
    read: path => (contentOf(path)?.error ? undefined : contentOf(path)?.text),
    byteOrderMark: path => contentOf(path)?.byteOrderMark,
    onPath: memoize((program: string) => onPath(program, env) !== undefined),
  };
}

/** The reading of a command hook's code as it is saved, which is what a run starts. No rule's setting bears on it. */
export function savedReading(hook: Hook, project: string, machine: Machine): Reading | undefined {
  if (hook.handler?.type !== 'command') return undefined;
  return readingOf(hook, hook.handler, { project, home: machine.home }, diskFacts(new ProjectReader(machine)));
}

export const savedReadings = (hooks: Hook[], project: string, machine: Machine): Reading[] =>
  hooks.flatMap(hook => savedReading(hook, project, machine) ?? []);
