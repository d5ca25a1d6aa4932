import { pathVariables } from '../../configuration/commands/launch';
import { pathArgument, pathProgram } from '../../configuration/commands/quoting';
import type { Source } from '../../configuration/hook';
import { parseMatcher } from '../../configuration/matching/matcher';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { own } from '../../spec/shape';
import { PATH_VARIABLES } from '../../spec/variables';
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
  /** How many characters it takes the place of, on each side of the cursor. */
  before: number;
  after: number;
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

/** How far the part of the value that the cursor is in reaches on each side. */
function partAt({ typed, following }: Cursor, separator: RegExp): { before: number; after: number } {
  return { before: typed.split(separator).at(-1)?.length ?? 0, after: following.split(separator)[0]?.length ?? 0 };
}

const BETWEEN_NAMES = /[\s|,()^$]/;
const BETWEEN_WORDS = /[\s;&|<>()]/;

/** The values that depend on the event, the project or the rest of the hook. */
export function valueOffers(cursor: Cursor, event: EventSpec, source: Source, around: Surroundings): ValueOffer[] {
  const { field, typed, following, objects } = cursor;
  const whole = { before: typed.length, after: following.length };
  const plain = (values: readonly string[], part = whole) =>
    values.map((value): ValueOffer => ({ label: value, kind: 'value', value, ...part }));

  if (field === 'matcher') {
    const others = [...typed.split(BETWEEN_NAMES).slice(0, -1), ...following.split(BETWEEN_NAMES).slice(1)];
    return plain(
      matcherChoices(event, around.names).filter(value => !others.includes(value)),
      partAt(cursor, BETWEEN_NAMES),
    );
  }
  if (field === 'server') return plain(around.names.mcpServers);

  const execForm = 'args' in (objects.at(-1) ?? {});
  const part = field === 'if' || execForm ? whole : partAt(cursor, BETWEEN_WORDS);
  // With nothing typed to narrow the list, its first item would erase what follows.
  if (part.before === 0 && part.after > 0) return [];
  if (field === 'if') return plain(isToolEvent(event) ? ifRules(objects.at(-2)?.matcher) : []);
  if (field !== 'command' && field !== 'args') return [];

  const reference = (name: string) => (execForm ? `\${${name}}` : `"\${${name}}"`);
  const isFirstWord = /(^|[;|(]|&&)\s*$/.test(typed.slice(0, typed.length - part.before));
  function scriptWord(variable: string, path: string): string {
    if (execForm) return `${reference(variable)}/${path}`;
    if (!isFirstWord) return pathArgument(variable, path);
    return objects.at(-1)?.shell === 'powershell' ? `& ${pathArgument(variable, path)}` : pathProgram(variable, path);
  }
  const scripts = around.scripts().filter(({ variable }) => !execForm || variable in PATH_VARIABLES);
  return [
    ...scripts.map(({ variable, path }): ValueOffer => ({
      label: path,
      kind: 'file',
      value: scriptWord(variable, path),
      ...part,
    })),
    ...Object.keys(pathVariables(source, around.project)).map((name): ValueOffer => ({
      label: `$${name}`,
      kind: 'value',
      documentation: PATH_VARIABLES[name],
      value: reference(name),
      ...part,
    })),
  ];
}
