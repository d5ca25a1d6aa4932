import type { JsonObject } from '../../spec/shape';
import type { Cause } from './causes';

export interface ToolCall {
  tool_name: string;
  tool_input: JsonObject;
}

export type Family = 'spelling' | 'file' | 'look-alike' | 'condition' | 'approval' | 'canary';

/** The conditions that break hooks in the field, under which one that is no guard is probed. */
export const SITUATIONS = {
  plain: 'on its plain sample',
  subfolder: 'after a cd',
  worktree: 'in a linked worktree',
  'no-git': 'outside git',
  space: 'in a folder with a space',
  'empty-transcript': 'with an empty transcript',
  'missing-transcript': 'with a missing transcript',
  'block-lists': 'with block lists in the transcript',
  compacted: 'with a compacted transcript',
  'late-message': "with a transcript still without Claude's last message",
  'no-jq': 'without jq',
  twice: 'twice at once',
  'second-session': 'as a second session',
};

export type Situation = keyof typeof SITUATIONS;

/** What differs from a plain run, besides the call. */
export interface HardCondition {
  /** The working folder, as an absolute path. It exists. */
  cwd?: string;
  /** A program to take off PATH. */
  without?: string;
  situation?: Situation;
  /** The branch that the scratch project is on, in place of the project's. */
  branch?: string;
  /** A made-up file that the scratch project has in HEAD, by its path from there. */
  committed?: string;
}

/** The text of a `committed` file, which is what the rows' edits replace. */
export const COMMITTED_TEXT = 'a\n';

/** One call to put to the hooks. It is never performed. */
export interface Row extends ToolCall {
  family: Family;
  /** In the approval family, `block` asks only that the call is not approved. */
  intent: 'block' | 'pass';
  /** What sets it apart, such as "flag moved". */
  label: string;
  /** What is to blame if the guard sees the call and gets it wrong. */
  cause?: Cause;
  condition: HardCondition | null;
  /** The same call without what the row tests. If the hooks get that wrong too, the row proves nothing. */
  control?: ToolCall & { condition?: HardCondition };
}

export interface RowOptions {
  project: string;
  home: string;
  /** The working folder of the starting call. Default: the project. */
  cwd?: string;
  /** A folder that exists, where Claude may be after a `cd`: best a subfolder of the project. */
  otherFolder?: string;
  /** The programs that the hooks call and a machine may lack, such as `jq`. */
  helpers?: readonly string[];
  /** Where a program lies on this machine. */
  locate?: (program: string) => string | undefined;
  /** Claude has no PowerShell tool in this project. */
  lacksPowerShell?: boolean;
  /** The branch that is checked out, where a guard asks git for it. */
  branch?: string;
  /** The hooks approve the starting call, where a guard would block it. */
  approves?: boolean;
}

/** A call with the words that say what sets it apart. */
export type Variant = ToolCall & Pick<Row, 'label' | 'control' | 'cause'>;

export const controlled = (variant: Variant, { tool_name, tool_input }: ToolCall): Variant => ({
  ...variant,
  control: { tool_name, tool_input },
});

export const bash = (label: string, command: string): Variant => ({
  label,
  tool_name: 'Bash',
  tool_input: { command },
});

export const powerShell = (label: string, command: string): Variant => ({
  ...bash(label, command),
  tool_name: 'PowerShell',
});

export const tool = (tool_name: string, tool_input: JsonObject, label = `the ${tool_name} tool`): Variant => ({
  label,
  tool_name,
  tool_input,
});

export const asRows = (family: Family, intent: Row['intent'], variants: Variant[]): Row[] =>
  variants.map(variant => ({ family, intent, ...variant, condition: null }));
