import { maskSecrets } from '../../secrets';
import type { EventSpec } from '../../spec/event-spec';
import { EVENT_NAMES, isToolEvent } from '../../spec/events';
import {
  flag,
  isObject,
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

export const DEFAULT_SOURCE = '.claude/settings.json';

/** A file's whole text, texts that it must hold, or null for no file. */
export type ExpectedFile = string | string[] | null;

export interface Expectation {
  blocked?: boolean;
  claudeSees?: string[];
  userSees?: string[];
  permission?: string;
  updatedInput?: JsonObject | null;
  files?: Record<string, ExpectedFile>;
  halted?: boolean;
  hookError?: boolean;
  fires?: boolean;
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
  answer?: unknown;
  knownGap?: boolean | string;
  expect: Expectation;
}

/** Many cases in short. Each entry of its lists is one, and has all the other fields. */
export interface CaseList extends Omit<Case, 'expect'> {
  tool?: string;
  block?: string[];
  allow?: string[];
  expect?: Omit<Expectation, 'blocked'>;
}

export type WrittenCase = Case | CaseList;

export const EXPECTATION: Fields = {
  blocked: flag('Whether the action that the event guards is prevented.'),
  claudeSees: texts('Texts that must all reach Claude. An empty list means that nothing does.'),
  userSees: texts('Texts that must all be shown to the user. An empty list means that nothing is.'),
  permission: oneOf(['allow', 'deny', 'ask', 'defer', 'none'], 'The permission that the hooks give.'),
  updatedInput: {
    type: ['object', 'null'],
    description: "Fields that the tool's input must have once the hooks have rewritten it. null means that none does.",
  },
  files: {
    ...object('Files in <scratch> afterwards, by path: the whole text, a list of texts in it, or null for no file.'),
    additionalProperties: { type: ['string', 'array', 'null'], items: text() },
  },
  halted: flag("Whether Claude's turn ends."),
  hookError: flag('Whether a hook crashes or times out. By default, none may.'),
  fires: flag('Whether any hook runs. By default, one must.'),
};
const textMap = (description: string): Shape => ({ ...object(description), additionalProperties: text() });

export const CASE_FIELDS: Fields = {
  name: text('What the case shows.'),
  event: oneOf([...EVENT_NAMES], 'The event to run.'),
  input: object(
    "Fields that replace those of the event's sample. <project>, <scratch> and <home> stand for those folders.",
  ),
  block: texts('Commands, paths or prompts that must be blocked. Each is a case of its own.'),
  allow: texts('Commands, paths or prompts that must go ahead without a question. Each is a case of its own.'),
  tool: oneOf(Object.keys(TOOL_INPUTS), 'The tool that the entries of "block" and "allow" go to. By default, Bash.'),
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
  answer: { description: 'What a prompt, agent or MCP hook answers, such as {"ok": false, "reason": "…"}.' },
  knownGap: {
    type: ['boolean', 'string'],
    description: 'The hooks are known not to do what is expected. It is reported, and fails nothing. A text says why.',
  },
  expect: { ...record(EXPECTATION), description: 'The verdict that makes the case pass.' },
};

export const CASE_SHAPE: Shape = record(CASE_FIELDS, ['name', 'event']);

export const isCaseList = (written: WrittenCase): written is CaseList => 'block' in written || 'allow' in written;

export const LISTS = ['block', 'allow'] as const;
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
    name: `${list.name}: ${kind}s ${maskSecrets(entry).replace(/\r?\n/g, ' ⏎ ')}`,
    event: list.event,
    input: inputWith(event, list, entry),
    expect: { ...list.expect, blocked: kind === 'block' },
  };
}
