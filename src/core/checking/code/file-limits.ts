import type { Hook } from '../../configuration/hook';
import type { HookFile } from '../../configuration/hook-file';
import { shellParseWork } from '../../configuration/commands/parse-work';
import { isObject } from '../../spec/shape';
import { LONGEST_COMMAND } from './read-hook';

// In the units of `meter`, for the rules that look at a hook file itself.
const MOST_WORK = 8_000_000;
const WORK_FOR = { hook: 500, problem: 100, patternCharacter: 20, commandCharacter: 5 };
const LONGEST_PATTERN = 10_000;

/** The texts that rules take apart, with a finding for each part. */
function patternsOf({ matcher, written }: Hook): string[] {
  const headers = isObject(written.headers) ? Object.values(written.headers) : [];
  return [matcher, written.if, ...headers].filter(text => typeof text === 'string');
}

function commandWork({ written: { command, args } }: Hook): number {
  const words: unknown[] = Array.isArray(args) ? args : [];
  const texts = [command, ...words].filter(text => typeof text === 'string');
  const parsed = texts.filter(text => text.length <= LONGEST_COMMAND);
  return parsed.reduce((sum, text) => sum + shellParseWork(text).work + text.length * WORK_FOR.commandCharacter, 0);
}

/** The hook files that one check leaves out, each with the reason. Those that can be edited have the first claim. */
export function filesPassedOver(files: readonly HookFile[]): Map<HookFile, string> {
  const passedOver = new Map<HookFile, string>();
  let left = MOST_WORK;
  for (const file of files.toSorted((a, b) => Number(!!a.source.readOnly) - Number(!!b.source.readOnly))) {
    const hooks = file.sites.map(({ hook }) => hook);
    const ofEmptyGroups = file.blocks.flatMap(({ groups }) =>
      groups.flatMap(({ handlers, matcher = '' }) => (handlers.length === 0 ? matcher : [])),
    );
    const patterns = [...hooks.flatMap(patternsOf), ...ofEmptyGroups];
    let work = (file.root ? file.root.end - file.root.start : 0) + file.problems.length * WORK_FOR.problem;
    for (const pattern of patterns) work += pattern.length * WORK_FOR.patternCharacter;
    for (const hook of hooks) if (work <= left) work += WORK_FOR.hook + commandWork(hook);

    if (patterns.some(pattern => pattern.length > LONGEST_PATTERN))
      passedOver.set(file, 'a matcher, an "if" or a header in it is over 10,000 characters long');
    else if (work > left) passedOver.set(file, 'the project has more hooks than one check reads');
    else left -= work;
  }
  return passedOver;
}
