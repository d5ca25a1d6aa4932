import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { HookFile } from '../../core/configuration/hook-file';
import { parseJson } from '../../core/configuration/parse-json';
import { listedPlatforms, PROJECT_CONFIG } from '../../core/configuration/project-config';
import type { ProjectNames } from '../../core/editing/language/matcher-help';
import type { ProjectFacts } from '../../core/editing/recipes/recipe';
import type { Platform } from '../../core/spec/platforms';
import { isObject } from '../../core/spec/shape';
import type { Machine } from '../machine';
import { entriesOf, statsOf } from './paths';
import { readContent, readRecord } from './read-content';

const LIKELY = ['src', 'lib', 'app', 'packages', 'test', 'tests'];
const UNLIKELY = /^(\.|(node_modules|__pycache__|venv|vendor|dist|build|out|target|coverage)$)/;

const subfoldersOf = (project: string) =>
  (entriesOf(project) ?? []).filter(entry => entry.isDirectory()).map(entry => entry.name);

/** The name of a folder in the project that Claude might well `cd` into. */
export function likelySubfolder(project: string): string | undefined {
  const names = subfoldersOf(project);
  return LIKELY.find(name => names.includes(name)) ?? names.find(name => !UNLIKELY.test(name));
}

/** The way to some other folder than the project's own, however unlikely. */
export const anyOtherFolder = (project: string): string => likelySubfolder(project) ?? subfoldersOf(project)[0] ?? '..';

export const mcpFileOf = (project: string): string => join(project, '.mcp.json');

export function projectNames(project: string, files: readonly HookFile[]): ProjectNames {
  const { mcpServers } = readRecord(mcpFileOf(project));
  const named = (scope: string) =>
    files
      .filter(({ source }) => source.scope === scope && !source.plugin)
      .map(({ source, text }) => declaredName(text) ?? source.name ?? '');
  return {
    mcpServers: Object.keys(isObject(mcpServers) ? mcpServers : {}),
    agents: named('agent'),
    skills: named('skill'),
  };
}

/** The name that a skill's or an agent's frontmatter gives it. */
export function declaredName(text: string): string | undefined {
  return /^name:[ \t]*["']?([\w-]+)/m.exec(text.slice(0, 2000))?.[1];
}

export const projectFacts = (project: string): ProjectFacts => ({
  has: path => statsOf(join(project, path), lstatSync) !== undefined,
  read: path => readContent(join(project, path))?.text ?? '',
});

export const projectPlatforms = (project: string, { platform }: Machine): Platform[] =>
  listedPlatforms(parseJson(projectFacts(project).read(PROJECT_CONFIG)).root, platform);
