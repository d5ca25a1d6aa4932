import type { Source } from '../config/source';
import { pathVariables } from '../dry-run/launch';
import { parseMatcher } from '../match/matcher';
import type { EventSpec } from '../spec/event-spec';
import { isToolEvent } from '../spec/events';
import { own } from '../spec/shape';
import { PATH_VARIABLES } from '../spec/variables';
import type { Cursor } from './cursor';
import { matcherChoices, type ProjectNames } from './matcher-help';

export interface Surroundings {
  project: string;
  names: ProjectNames;
  /** The scripts that this file's hooks could run, each by the variable that leads to it and its path from there. */
  scripts(): { variable: string; path: string }[];
}

export interface ValueOffer {
  label: string;
  kind: 'value' | 'file';
  documentation?: string;
  value: string;
  /** How many of the typed characters it takes the place of. */
  replaces: number;
}

const FILE_RULES = ['*.ts', 'src/**', '.env'];
const IF_PATTERNS: Record<string, string[]> = {
  Bash: ['git *', 'git push *', 'git commit *', 'rm *', 'npm *'],
  Edit: FILE_RULES,
  Write: FILE_RULES,
  Read: FILE_RULES,
};

function ifRules(matcher: unknown): string[] {
  const parsed = parseMatcher(typeof matcher === 'string' ? matcher : '', { tools: true });
  const tools = parsed.kind === 'names' ? parsed.names : Object.keys(IF_PATTERNS);
  return tools.flatMap(tool => own(IF_PATTERNS, tool)?.map(pattern => `${tool}(${pattern})`) ?? tool);
}

/** The values that depend on the event, the project or the rest of the hook. */
export function valueOffers(
  { field, typed, objects }: Cursor,
  event: EventSpec,
  source: Source,
  around: Surroundings,
): ValueOffer[] {
  const plain = (values: readonly string[], replaces = typed.length) =>
    values.map((value): ValueOffer => ({ label: value, kind: 'value', value, replaces }));

  if (field === 'matcher') {
    const earlier = typed.split(/[|,(]/);
    const last = earlier.pop() ?? '';
    return plain(
      matcherChoices(event, around.names).filter(value => !earlier.includes(value)),
      last.trimStart().length,
    );
  }
  if (field === 'if') return plain(isToolEvent(event) ? ifRules(objects.at(-2)?.matcher) : []);
  if (field === 'server') return plain(around.names.mcpServers);
  if (field !== 'command' && field !== 'args') return [];

  const execForm = 'args' in (objects.at(-1) ?? {});
  const reference = (name: string) => (execForm ? `\${${name}}` : `"$${name}"`);
  const replaces = /\S*$/.exec(typed)?.[0].length ?? 0;
  const scripts = around.scripts().filter(({ variable }) => !execForm || variable in PATH_VARIABLES);
  return [
    ...scripts.map(({ variable, path }): ValueOffer => {
      const rest = execForm || !/\s/.test(path) ? path : `"${path}"`;
      return { label: path, kind: 'file', value: `${reference(variable)}/${rest}`, replaces };
    }),
    ...Object.keys(pathVariables(source, around.project)).map((name): ValueOffer => ({
      label: `$${name}`,
      kind: 'value',
      documentation: PATH_VARIABLES[name],
      value: reference(name),
      replaces,
    })),
  ];
}
