export type Scope = 'managed' | 'user' | 'project' | 'local' | 'plugin' | 'skill' | 'agent';

export interface Plugin {
  name: string;
  root: string;
  /** CLAUDE_PLUGIN_DATA. */
  data: string;
  /** The values of `${user_config.*}`. */
  options: Record<string, string>;
  /** Managed settings enable it, so it runs under `allowManagedHooksOnly`. */
  managed?: boolean;
}

/** A file that can hold hooks, and the part that it plays. */
export interface Source {
  path: string;
  scope: Scope;
  format: 'settings' | 'plugin-hooks' | 'plugin-manifest' | 'frontmatter' | 'switched-off';
  /** Of the skill, agent or plugin. */
  name?: string;
  plugin?: Plugin;
  /** Of a skill whose hooks run in a scratch project: the copy of its folder. */
  skillCopy?: string;
  /** Of a local file that is not the project's own: the root of the repository around the project, which holds it. */
  repository?: string;
  /** When its hooks apply, if not always: "while the agent "reviewer" runs". */
  condition?: string;
  /** Why Claude Code takes no hooks from it, whatever it holds. */
  unread?: string;
  /** It belongs to an administrator or to an installed plugin. */
  readOnly?: boolean;
}

export function sourceLabel({ scope, name, repository }: Source): string {
  const label = scope.charAt(0).toUpperCase() + scope.slice(1);
  if (repository) return `${label} (repository)`;
  return name ? `${label} ${name}` : label;
}

export const syntaxOf = (path: string): 'json' | 'frontmatter' => (path.endsWith('.md') ? 'frontmatter' : 'json');
