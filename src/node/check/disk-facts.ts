import { statSync } from 'node:fs';
import type { Facts } from '../../core/rules/rule';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { onPath } from '../programs';
import { tryRegex } from '../regex';
import { parser } from './parsers';

function remembering<T>(answer: (question: string) => T): (question: string) => T {
  const known = new Map<string, T>();
  return question => {
    if (!known.has(question)) known.set(question, answer(question));
    return known.get(question) as T;
  };
}

function kindOf(path: string, platform: string): ReturnType<Facts['kindOf']> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return 'missing';
    if (stats.isDirectory()) return 'folder';
    return platform === 'win32' || stats.mode & 0o111 ? 'executable' : 'file';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOTDIR' ? 'missing' : undefined;
  }
}

/** Facts that are looked up once. */
export function diskFacts(reader: ProjectReader): Facts {
  const { platform, home, env } = reader.machine;
  const aboutPath = <T>(answer: (path: string) => T) =>
    remembering(written => {
      const path = absolutePath(written);
      reader.consult(path);
      return answer(path);
    });
  return {
    platform,
    home,
    tryRegex,
    parser,
    kindOf: aboutPath(path => kindOf(path, platform)),
    read: aboutPath(path => {
      const content = reader.content(path);
      return content?.error ? undefined : content?.text;
    }),
    onPath: remembering(program => onPath(program, env) !== undefined),
  };
}
