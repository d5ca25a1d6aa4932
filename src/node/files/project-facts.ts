import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { HookFile } from '../../core/configuration/hook-file';
import type { ProjectNames } from '../../core/editing/language/matcher-help';
import type { ProjectFacts } from '../../core/editing/recipes/recipe';
import { isObject } from '../../core/spec/shape';
import { statsOf } from './entries';
import { readContent, readRecord } from './read-content';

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
