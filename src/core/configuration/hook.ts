import { basename } from 'pathe';
import { masked } from '../secrets';
import type { Handler } from '../spec/handlers';
import type { JsonObject } from '../spec/shape';
import { shorten } from '../wording';

export type Scope = 'managed' | 'user' | 'project' | 'local' | 'plugin' | 'skill' | 'agent';

export interface Plugin {
  name: string;
  /** Of an enabled plugin: its marketplace, or `inline` or `skills-dir` for one that is loaded from a folder. */
  marketplace?: string;
  root: string;
  /** CLAUDE_PLUGIN_DATA. */
  data: string;
  /** The values of `${user_config.*}`. */
  options: Record<string, string>;
  /** Managed settings enable it, so it runs under `allowManagedHooksOnly`. */
  managed?: boolean;
  /** The version of the tag that it was installed from, which outranks its manifest's. */
  resolvedVersion?: string;
  /** The plugins that it needs and that do not load. */
  missing?: string[];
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
  /** Of an agent: the `agent` setting names it, so its hooks are the session's own. */
  isMainAgent?: boolean;
  /** The file is a marketplace's, and only the entry of the plugin counts. */
  isEntry?: boolean;
  /** Of a plugin's file: the events for which its entry in the marketplace has hooks. */
  replacedEvents?: string[];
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

/** One handler, with what it takes from the event and the group around it. Plain data. */
export interface Hook {
  id: string;
  /** The event that fires it: for an agent's `Stop`, that is `SubagentStop`. */
  event: string;
  matcher?: string;
  /** As written, valid or not. */
  written: JsonObject;
  /** Present when `written` is a valid handler. */
  handler?: Handler;
  source: Source;
  line: number;
  /** Why Claude Code does not load it. */
  dropped?: string;
}

/** A hook that is yet to be written, as a form holds it. */
export interface Draft {
  file: string;
  event: string;
  matcher: string;
  handler: JsonObject;
}

/** The command line, URL, tool or prompt: what /hooks shows for a handler. */
export function handlerText({ command, args, url, server, tool, prompt }: JsonObject): string {
  const words = (values: unknown[]) => values.filter(value => typeof value === 'string');
  const call = words([server, tool]).join('/');
  const commandLine = words([command, ...(Array.isArray(args) ? (args as unknown[]) : [])]).join(' ');
  return commandLine || words([url, prompt])[0] || call;
}

/** The same, to be shown. It is never run or compared. */
export const shownText = (written: JsonObject): string => handlerText(masked(written));

/** Claude does not wait for it. */
export const inBackground = ({ written }: Pick<Hook, 'written'>): boolean => !!(written.async || written.asyncRewake);

const SCRIPT_NAME = /[^\s"'/\\=]{1,80}\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat)(?=$|[\s"';|&)])/;

/** A short name for people: the script's file name where the command seems to run one. */
export function hookName({ written }: Pick<Hook, 'written'>): string {
  const text = shownText(written).trim();
  if (!text) return typeof written.type === 'string' ? `${written.type} hook` : 'hook';
  if (written.url === handlerText(written)) return shorten(text.replace(/^https?:\/\/([^/@]*@)?|\?\S*$/g, ''), 40);
  if (typeof written.command !== 'string') return shorten(text, 40);
  const start = text.slice(0, 400);
  const script = /^(echo|printf|jq|cat|grep)\s/.test(start) ? undefined : SCRIPT_NAME.exec(start)?.[0];
  return script ?? shorten(/^\S*\/\S*$/.test(start) ? basename(start.replace(/["']/g, '')) : text, 40);
}
