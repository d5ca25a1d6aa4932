// A permission rule is written as an `if` is, but matches differently. Where no recorded run tells how, it may match.
import { folderOf, isInside, pathWithHome } from '../../paths';
import { EDITING_TOOLS, isFileTool, patternTargetOf } from '../../spec/tools';
import type { PermissionRule } from '../permissions';
import { commandsIn, isRestrictedBy, plainCommandsIn, ruleCovers } from './command-rule';
import { parseIfRule, type PathAnchors, type RuleSubject } from './if-rule';
import { namesOfTool } from './matcher';
import { globCovers } from './path-rule';
import { wildcardMatches } from './wildcard';

export type Match = 'yes' | 'maybe' | 'no';

export interface RulePlaces extends PathAnchors {
  /** Holds the samples' files, which stand for the project's. */
  scratch: string;
  /** Follows links, also to a file that is yet to be made. */
  realPath: (path: string) => string;
}

const ALSO_READING = ['Bash', 'Glob', 'Grep', 'NotebookEdit'];

const surely = (matches: boolean): Match => (matches ? 'yes' : 'no');
const perhaps = (matches: boolean): Match => (matches ? 'maybe' : 'no');

/** The file of a tool that works on one. */
export function fileOf({ tool, input }: RuleSubject, { cwd, home }: PathAnchors): string | undefined {
  const file = isFileTool(tool) && input[patternTargetOf(tool)?.field ?? ''];
  return typeof file === 'string' ? pathWithHome(cwd, home, file) : undefined;
}

export const commandOf = ({ input }: RuleSubject): string => (typeof input.command === 'string' ? input.command : '');

/** Whatever may name a file in a command. */
export const wordsIn = (command: string): string[] => command.replace(/["']/g, '').match(/[^\s;|&<>()=`]+/g) ?? [];

/** Whether the rule is on the tool as a whole. */
export function coversTool({ text, behavior }: PermissionRule, tool: string): boolean {
  const rule = parseIfRule(text);
  if (!rule || rule.pattern !== undefined) return false;
  const server = /^mcp__.+?(?=__)/.exec(tool)?.[0];
  if (rule.tool === server || namesOfTool(tool).includes(rule.tool)) return true;
  const takesStar = behavior !== 'allow' || (!!server && rule.tool.startsWith(`${server}__`));
  return takesStar && wildcardMatches(rule.tool, tool);
}

export function ruleMatch(rule: PermissionRule, call: RuleSubject, places: RulePlaces): Match {
  if (coversTool(rule, call.tool)) return 'yes';
  const { tool, pattern } = parseIfRule(rule.text) ?? {};
  // What Claude may not read, it may not change either.
  const deniesReading = tool === 'Read' && rule.behavior === 'deny';
  if (pattern === undefined) {
    if (deniesReading && EDITING_TOOLS.includes(call.tool)) return 'yes';
    return perhaps(tool === 'Read' && rule.behavior !== 'allow' && ALSO_READING.includes(call.tool));
  }

  const isOwn = namesOfTool(call.tool).includes(tool ?? '');
  const field = /^(\w+)\s*:/.exec(pattern)?.[1];
  if (isOwn && field && field !== 'command' && Object.hasOwn(call.input, field)) return 'maybe';
  if (tool !== 'Read' && tool !== 'Edit') return isOwn ? patternMatch(rule, pattern, call, places) : 'no';

  const covers = (path: string) => pathMatch(rule, pattern, pathWithHome(places.cwd, places.home, path), places);
  const file = fileOf(call, places);
  const applies = deniesReading || tool === (call.tool === 'Read' ? 'Read' : 'Edit');
  if (file) return applies ? covers(file) : 'no';
  if (rule.behavior === 'allow') return 'no';
  if (call.tool === 'Bash') return commandFilesMatch(commandOf(call), deniesReading, covers, places.home);
  return perhaps(tool === 'Read' && typeof call.input.path === 'string' && covers(call.input.path) !== 'no');
}

function patternMatch(rule: PermissionRule, pattern: string, call: RuleSubject, { home }: RulePlaces): Match {
  const { tool, input } = call;
  // Only Read and Edit rules take a path.
  if (isFileTool(tool)) return 'no';
  // An agent's name counts only in a deny rule.
  if (tool === 'Agent' && rule.behavior !== 'deny') return 'no';
  if (tool === 'Agent') return input.subagent_type === pattern ? 'yes' : perhaps(!input.subagent_type);
  if (tool === 'WebFetch') {
    const host = /^https?:\/\/([\w.-]*\w)(?::\d+)?(?:[/?#]|$)/i.exec(String(input.url))?.[1]?.toLowerCase();
    const domain = /^domain:(\*|(?:\*\.)?[\w.-]*\w)$/.exec(pattern)?.[1]?.toLowerCase();
    return host && domain ? surely(wildcardMatches(domain, host)) : 'maybe';
  }
  if (tool !== 'Bash') return 'maybe';
  const coversPart = isRestrictedBy(pattern, commandOf(call), home);
  return coversPart === undefined || (coversPart && rule.behavior === 'allow') ? 'maybe' : surely(coversPart);
}

/** Allow rules cover a command together, each of its parts by one of them. Returns the rule of the first part. */
export function ruleAllowing(command: string, rules: readonly PermissionRule[]): PermissionRule | undefined {
  const allowing = plainCommandsIn(command)?.map(part =>
    rules.find(({ text }) => {
      const { tool, pattern } = parseIfRule(text) ?? {};
      return tool === 'Bash' && pattern && ruleCovers(pattern, part);
    }),
  );
  return allowing?.every(Boolean) ? allowing[0] : undefined;
}

/** Claude Code tries path rules on redirections, and on the arguments of the programs that it knows. */
function commandFilesMatch(command: string, deniesReading: boolean, covers: (path: string) => Match, home: string) {
  const words = [...new Set(wordsIn(command))];
  if (words.length > 200 || words.includes('cd')) return 'maybe';
  const read = commandsIn(command, home)?.flatMap(({ words: [program, ...files] }) => (program === 'cat' ? files : []));
  if (deniesReading && read?.some(file => /^[\w./][\w./-]*$/.test(file) && covers(file) === 'yes')) return 'yes';
  return perhaps(words.some(word => /[*?$]/.test(word) || covers(word) !== 'no'));
}

function pathMatch({ behavior, source }: PermissionRule, pattern: string, file: string, places: RulePlaces): Match {
  const { project, cwd, home, scratch, realPath } = places;
  // To deny or to ask, `src/**` is a folder of that name at any depth.
  const glob = behavior === 'allow' ? pattern : pattern.replace(/(?<=[^/~.])\/\*\*$/, '');
  const from = (root: string, folder: string) => {
    const real = { project: realPath(root), cwd: realPath(folder), home: realPath(home) };
    const tries = [
      globCovers(glob, file, { project: root, cwd: folder, home }),
      globCovers(glob, realPath(file), real),
    ];
    return behavior === 'allow' ? tries.every(Boolean) : tries.some(Boolean);
  };
  const root = source.scope === 'user' ? folderOf(source.path) : project;
  const otherRoot = source.repository ?? (source.scope === 'managed' ? folderOf(source.path) : root);
  const readings = [from(root, cwd), from(otherRoot, project)];
  if (readings.every(Boolean)) return 'yes';
  return perhaps(readings.some(Boolean) || (isInside(scratch, file) && from(scratch, scratch)));
}
