import type { Policy } from '../../configuration/configuration';
import type { Change, TextEdit } from '../../configuration/edit/change';
import type { Hook } from '../../configuration/hook';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import type { RegexTester } from '../../configuration/matching/matcher';
import { pathTo, type Node, type Span } from '../../configuration/tree';
import type { ByteOrderMark } from '../../spec/encodings';
import type { Platform } from '../../spec/platforms';
import type { JsonObject } from '../../spec/shape';
import type { CodeFacts } from '../code/loader';
import type { Readings } from '../code/readings';

/** `error`: Claude Code drops it, or it cannot work. `warning`: it probably does not do what was meant. `hint`: advice. */
export type Severity = 'error' | 'warning' | 'hint';

/** What is known of the machine. Undefined means unknown, and a rule then says nothing. */
export interface Facts extends CodeFacts {
  platform: string;
  home: string;
  /** Our own dist/. */
  distDir: string;
  tryRegex: RegexTester;
  onPath(program: string): boolean | undefined;
  byteOrderMark(path: string): ByteOrderMark | undefined;
}

export interface RuleContext {
  file: HookFile;
  /** Every hook file of the project, this one included. */
  files: readonly HookFile[];
  project: string;
  policy: Policy;
  facts: Facts;
  /** The systems that the project's people work on. */
  platforms: readonly Platform[];
  /** What each command hook's code does. Rules get every reading here, so that all count toward one limit. */
  readings: Readings;
  /** The hooks that lead to each script. */
  scriptUsers: ReadonlyMap<string, readonly Hook[]>;
}

/** A repair of a file that no text edit can express. */
export type FileRepair = { path: string } & (
  | { action: 'make-executable' | 'use-lf' | 'drop-byte-order-mark' }
  | { action: 'update-guardrails-hook'; distDir: string }
);

export interface FixLabel {
  title: string;
  /**
   * `check --fix` applies it unasked. A rule says no for a guess, and for a change to what a running hook does.
   * `safety/judge-fixes` then says no for each `Risk`.
   */
  safe: boolean;
  /** The hook runs today wherever it will after the fix, so there is no need to ask what it does. */
  runsToday?: boolean;
  /** Why it is unsafe, where the edit itself shows that. */
  risk?: Risk;
}

export type Risk = 'drops-comment' | 'drops-value' | 'approves' | 'runs-unread' | 'enables-settings';

export type Fix = FixLabel & {
  /** The file to change, when that is not the one with the finding. */
  file?: string;
} & ({ changes: Change[] } | { edits: TextEdit[] } | { repair: FileRepair });

/** The fix that gives a node another value. */
export function setting(node: Node, value: unknown, label: FixLabel): Fix {
  return { ...label, changes: [{ op: 'set', path: pathTo(node), value }] };
}

/** The fix that gives a handler these fields. */
export function settingFields({ node }: HookSite, fields: JsonObject, label: FixLabel): Fix {
  const set = ([name, value]: [string, unknown]): Change => ({ op: 'set', path: [...pathTo(node), name], value });
  return { ...label, changes: Object.entries(fields).map(set) };
}

export interface Hit {
  span: Span;
  /** What is wrong, what Claude Code will do about it, and the remedy. */
  message: string;
  /** Where this case is milder or graver than the rule's usual one. */
  severity?: Severity;
  fix?: Fix;
  /** Hits of one rule with the same cause have one remedy, and are reported as one finding that lists the places. */
  cause?: string;
  /** Hits of one rule with the same habit each need their own edit. People read them as one, and programs get each. */
  habit?: string;
  /** For a finding in a script, to which `span` and the fix's `edits` then refer, with the hook that runs it. */
  script?: { path: string; text: string; site: HookSite };
}

export interface RuleDescription {
  /** The name of its file. */
  id: string;
  severity: Severity;
  /** For the rules page, in Markdown: what it finds, why that matters, and what its fix does. */
  description: string;
  /** For the rules page: whether its fixes are safe. Absent where it has none. */
  fixes?: 'safe' | 'unsafe' | { unsafeWhere: string };
}

export interface Rule extends RuleDescription {
  check(context: RuleContext): Hit[];
}

/** The check of a rule that looks at each hook by itself. */
export function eachHook(find: (site: HookSite, context: RuleContext) => Hit | Hit[]): Rule['check'] {
  return context => context.file.sites.flatMap(site => find(site, context));
}
