import { maskSecrets } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { EVENT_NAMES, isToolEvent } from '../../spec/events';
import {
  isObject,
  listOf,
  object,
  oneOf,
  own,
  record,
  text,
  texts,
  type Fields,
  type JsonObject,
  type Shape,
} from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { TOOL_SAMPLES } from '../dry-run/tool-samples';
import { EXPECTATION, type Expectation } from './expectation';
import { STEP_FIELDS, type Step } from './step';

export { EXPECTATION, type Expectation, type ExpectedFile } from './expectation';

export const DEFAULT_SOURCE = '.claude/settings.json';

/** In place of a branch, as `git rev-parse --abbrev-ref` says it. */
export const DETACHED = 'HEAD';

export const checkedOutText = ({ branch = 'main' }: GitState, prefix = ''): string =>
  branch === DETACHED ? 'a detached HEAD' : prefix + branch;

export interface GitState {
  branch?: string;
  /** Branches, by the path of their worktree in the project. */
  worktrees?: Record<string, string>;
}

export interface Case {
  name: string;
  event: string;
  input?: JsonObject;
  only?: string;
  sources?: string[];
  cwd?: string;
  env?: Record<string, string>;
  without?: string[];
  files?: Record<string, string>;
  scratchProject?: boolean | string[];
  git?: GitState;
  answer?: unknown;
  knownGap?: boolean | string;
  expect: Expectation;
  /** Of a `StepsCase` that has been read. Its `event` is then that of the last step, and its `expect` is empty. */
  steps?: Step[];
}

export interface StepsCase extends Omit<Case, 'event' | 'input' | 'expect'> {
  steps: Step[];
}

/** Many cases in short. Each entry of its lists is one, and has all the other fields. */
export interface CaseList extends Omit<Case, 'expect'> {
  tool?: string;
  block?: string[];
  ask?: string[];
  allow?: string[];
  expect?: Omit<Expectation, 'blocked'>;
}

export type WrittenCase = Case | CaseList | StepsCase;

const textMap = (description: string): Shape => ({ ...object(description), additionalProperties: text() });

export const GIT_FIELDS: Fields = {
  branch: text('The branch that is checked out, or HEAD for none. By default, main.'),
  worktrees: textMap('Linked worktrees: a path in the project, and the new branch that is checked out there, or HEAD.'),
};

export const CASE_FIELDS: Fields = {
  name: text('What the case shows.'),
  event: oneOf([...EVENT_NAMES], 'The event to run.'),
  input: object(
    "Fields that replace those of the event's sample. <project>, <scratch> and <home> stand for those folders.",
  ),
  block: texts('Commands, paths or prompts that must be blocked. Each is a case of its own.'),
  ask: texts('Commands or paths that the user must be asked about. Each is a case of its own.'),
  allow: texts('Commands, paths or prompts that must go ahead without a question. Each is a case of its own.'),
  tool: oneOf(
    Object.keys(TOOL_INPUTS),
    'The tool that the entries of "block", "ask" and "allow" go to. By default, Bash.',
  ),
  only: text('Runs only the hooks whose command, URL or prompt holds this text.'),
  sources: texts(
    `The files whose hooks run, from the project, or "user" for the user's settings. By default, ${DEFAULT_SOURCE} alone.`,
  ),
  cwd: text('The folder that Claude is in: a subfolder of the project, or one that starts with <scratch>.'),
  env: textMap('Environment variables for the hooks.'),
  without: texts('Programs that the hooks do not find on PATH, such as "jq".'),
  files: textMap('Files to create in <scratch>, by path.'),
  scratchProject: {
    type: ['boolean', 'array'],
    items: text(),
    description: 'Runs the hooks in a throw-away project with a copy of .claude. A list names more paths to copy.',
  },
  git: {
    ...record(GIT_FIELDS),
    description: "Runs the hooks in a scratch project that is a git repository, with the project's files committed.",
  },
  steps: { ...listOf(record(STEP_FIELDS)), description: 'What happens, in order, in a scratch project.' },
  answer: { description: 'What a prompt, agent or MCP hook answers, such as {"ok": false, "reason": "…"}.' },
  knownGap: {
    type: ['boolean', 'string'],
    description: 'The hooks are known not to do what is expected. It is reported, and fails nothing. A text says why.',
  },
  expect: { ...record(EXPECTATION), description: 'The verdict that makes the case pass.' },
};

export const CASE_SHAPE: Shape = record(CASE_FIELDS, ['name']);

export const isCaseList = (written: WrittenCase): written is CaseList => LISTS.some(name => name in written);

export const hasSteps = (written: WrittenCase): written is StepsCase => 'steps' in written;

export const LISTS = ['block', 'ask', 'allow'] as const;
export type ListName = (typeof LISTS)[number];

/** Whether one text says enough of the event's input, and the event can be blocked. */
export const takesLists = (event: EventSpec): boolean =>
  !!event.guard && (isToolEvent(event) || event.name === 'UserPromptSubmit');

export const toolOfList = ({ tool, input }: CaseList): string =>
  tool ?? (typeof input?.tool_name === 'string' ? input.tool_name : 'Bash');

function inputWith(event: EventSpec, list: CaseList, entry: string): JsonObject {
  const { input = {} } = list;
  if (!isToolEvent(event)) return { ...input, prompt: entry };
  const tool = toolOfList(list);
  const [main = '', ...others] = own(TOOL_INPUTS, tool)?.required ?? [];
  const sample = TOOL_SAMPLES.find(one => one.tool === tool)?.input;
  const sampled = Object.fromEntries(others.map(name => [name, sample?.[name]]));
  const given = isObject(input.tool_input) ? input.tool_input : {};
  return { ...input, tool_name: tool, tool_input: { ...sampled, ...given, [main]: entry } };
}

/** The case that one entry of a list stands for. */
export function listedCase(event: EventSpec, list: CaseList, kind: ListName, entry: string): Case {
  const shared = Object.entries(list).filter(([field]) => !['tool', ...LISTS].includes(field));
  return {
    ...Object.fromEntries(shared),
    name: `${list.name}: ${kind === 'ask' ? 'asks about' : `${kind}s`} ${maskSecrets(entry).replace(/\r?\n/g, ' ⏎ ')}`,
    event: list.event,
    input: inputWith(event, list, entry),
    expect: { ...list.expect, blocked: kind === 'block', ...(kind === 'ask' && { permission: 'ask' }) },
  };
}
