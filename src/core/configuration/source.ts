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

const SCOPE_LABELS: Record<Scope, string> = {
  managed: 'Managed',
  user: 'User',
  project: 'Project',
  local: 'Local',
  plugin: 'Plugin',
  skill: 'Skill',
  agent: 'Agent',
};

export function sourceLabel({ scope, name, repository }: Source): string {
  if (repository) return `${SCOPE_LABELS[scope]} (repository)`;
  return name ? `${SCOPE_LABELS[scope]} ${name}` : SCOPE_LABELS[scope];
}

export const syntaxOf = (path: string): 'json' | 'frontmatter' => (path.endsWith('.md') ? 'frontmatter' : 'json');
