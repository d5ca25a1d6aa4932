// A read or a change of a file, and what the tables of both have in common.
import { pathFrom } from '../../paths';
import { baseName, pathOf, type Facts } from '../facts';
import type { Reach } from '../path-patterns';
import { has, operands, valuesOf, type Command } from '../shell/command';

export interface Access {
  /** It may hold wildcards. */
  path: string;
  /** Set when the contents of a folder are meant too. */
  reach?: Reach;
  /** Where a read is copied to, on this machine. */
  copy?: string;
  /** What a change writes and what that replaces, as far as the call shows them. A whole text leaves nothing of the old. */
  texts?: (path: string) => { before: string; after: string; isWhole?: boolean };
}

export const COPIES = 'cp|ln|install|scp|rsync|ditto|copy-item|xcopy|robocopy';
export const MOVES = 'mv|git mv|move-item';

export const accessesTo = (words: string[], { cwd }: Command, facts: Facts, more?: Omit<Access, 'path'>): Access[] =>
  words.filter(Boolean).map(word => ({ path: pathOf(word, cwd, facts), ...more }));

/** For sed and perl. */
export const editsInPlace = (args: string[]): boolean => has(args, /^(-[\dEalnprsuwz]*i|--in-place)/);

/** PowerShell's -Exclude takes a list, which runs to the next parameter. */
export function notExcluded(args: string[]): string[] {
  let parameter = '';
  return args.filter(arg => {
    if (arg.startsWith('-')) parameter = arg;
    return parameter !== '-Exclude';
  });
}

/** Each file that cp, mv or the like is given, and where it lands: nowhere, if on another machine. */
export function copiesBy(command: Command, facts: Facts): { from: string; to?: string }[] {
  const { program, cwd } = command;
  const args = notExcluded(command.args);
  const isRemote = program === 'scp' || program === 'rsync';
  const targetOption = /^(-t|--target-directory|-Destination)$/;
  const files = operands(args, isRemote ? /^(-[eiFoP]|--exclude)$/ : /^(-[tmogS]|--target-directory|-Destination)$/);
  const [folder] = isRemote || command.isPowerShell ? [] : valuesOf(args, targetOption);
  const given = folder ?? valuesOf(args, /^-Destination$/)[0];
  // What a pipe lists comes after the destination.
  const target = given ?? (command.isPowerShell && command.listers.length > 0 ? files.shift() : files.pop());
  if (!target) return [];
  const to = pathOf(target, cwd, facts);
  const isFolder = folder !== undefined || files.length > 1 || /(^\.|[\\/])$/.test(target) || facts.namesIn(to);
  const leaves = isRemote && /^[^\\/]{2,}:/.test(target);
  return files.map(file => {
    const from = pathOf(isRemote ? file.replace(/^[^\\/]{2,}:/, '') : file, cwd, facts);
    return leaves ? { from } : { from, to: isFolder ? pathFrom(to, `./${baseName(from)}`) : to };
  });
}
