import { homedir } from 'node:os';
import { posix } from 'node:path';

// From a word of a command to the paths that it stands for.

const MOST_MEANINGS = 100;
const VARIABLE_OR_BRACES = /\$((?:env:)?\w+)|\$\{((?:env:)?\w+)(?::\?)?\}|\{([^{},]*,[^{}]*)\}/gi;
// The variables that are known before a call sets any.
export const WINDOWS_FOLDERS = {
  'env:systemdrive': ['C:'],
  'env:systemroot': ['C:/Windows'],
  'env:windir': ['C:/Windows'],
  'env:programfiles': ['C:/Program Files'],
};
const HOME_VARIABLE = /^(~|\$(env:)?(HOME|USERPROFILE)|\$\{(env:)?(HOME|USERPROFILE)(:\?)?\}|%USERPROFILE%)(?=\/|$)/i;
const DRIVE = /^(\/\/\?\/)?[a-z]:/i;
const GIT_BASH_DRIVE = /^(\/cygdrive|\/mnt)?\/[a-z](?=\/|$)/i;

/** A whole path with forward slashes and no drive, so that C:\Users and /c/Users are the same on any platform. */
export function pathOf(word, cwd) {
  const slashed = text => text.replaceAll('\\', '/');
  const path = slashed(word)
    .replace(HOME_VARIABLE, () => slashed(homedir()))
    .replace(/^\$\{?PWD\}?(?=\/|$)/i, '.');
  const onWindows = DRIVE.test(slashed(homedir()));
  const driveless = (onWindows ? path.replace(GIT_BASH_DRIVE, '/') : path).replace(DRIVE, '/');
  return posix.resolve('/', cwd ? pathOf(cwd) : '', driveless);
}

/** PowerShell's names have no case. */
export const keyOf = (name, { powershell }) => (powershell ? name.toLowerCase() : name);

/** With {a,b} written out, and with the values of the variables that the same call has set. */
export function expansionsOf(word, command) {
  let [texts, at] = [[''], 0];
  for (const { 0: whole, 1: bare, 2: braced, 3: choices, index } of word.matchAll(VARIABLE_OR_BRACES)) {
    const values = choices?.split(',') ?? command.variables?.get(keyOf(bare ?? braced, command)) ?? [whole];
    texts = texts.flatMap(text => values.map(value => text + word.slice(at, index) + value)).slice(0, MOST_MEANINGS);
    at = index + whole.length;
  }
  return texts.map(text => text + word.slice(at));
}

export const pathsOf = (words, command) =>
  words
    .flatMap(word => expansionsOf(word, command))
    .filter(Boolean)
    .map(word => pathOf(word, command.cwd));
