// The format of guardrails.json, and reading it.
import { findNodeAtLocation, parseTree, printParseErrorCode, type JSONPath, type ParseError } from 'jsonc-parser';
import { isObject, own, type JsonObject } from '../spec/shape';

/** From the project's root. The hook finds the rules from its own place, and is CommonJS whatever package.json says. */
export const RULE_FILE = '.claude/hookwright/guardrails.json';
export const HOOK_FILE = '.claude/hooks/guardrails.cjs';
export const FORMAT_VERSION = 1;

/** The strongest first. */
export const OUTCOMES = ['block', 'ask', 'allow'] as const;
export type Outcome = (typeof OUTCOMES)[number];
export const PRESETS = ['destructive'] as const;

/** It holds when all its fields hold for one command, or one use of a file tool. Of `changes` and `reads`, one is enough. */
export interface Rule {
  name?: string;
  /** Each is a program, with subcommands and options. `*` stands for any text in a word. */
  runs?: string[];
  /** Patterns as in .gitignore, and `~/` for the home folder. Of several that fit, the last decides. */
  changes?: string[];
  reads?: string[];
  /** Names, in which `*` stands for any text. */
  branch?: string[];
  committed?: boolean;
  /** Plain texts. Without `changes`, in any file. */
  adds?: string[];
  /** With `changes` or `reads`, `allow` answers for the file tools alone. */
  then: Outcome;
  reason?: string;
}

export interface Preset {
  preset: (typeof PRESETS)[number];
  name?: string;
  /** By default, `block`. */
  then?: 'block' | 'ask';
  reason?: string;
}

export type Guardrail = Rule | Preset;

export interface Fault {
  /** From 1. */
  line: number;
  message: string;
}

export const isPreset = (guardrail: Guardrail): guardrail is Preset => 'preset' in guardrail;

export function nameOf(guardrail: Guardrail): string {
  if (isPreset(guardrail)) return guardrail.name ?? guardrail.preset;
  const { name, runs, changes, reads, adds } = guardrail;
  return name ?? (runs ?? changes ?? reads ?? adds ?? []).join(', ');
}

interface Field {
  wanted: string;
  holds: (value: unknown) => boolean;
}
interface Misfit {
  path: JSONPath;
  message: string;
}

const isFilled = (value: unknown) => typeof value === 'string' && value.trim() !== '';
const TEXT: Field = { wanted: 'a string', holds: value => typeof value === 'string' };
const TEXTS: Field = {
  wanted: 'a list of one or more strings, none of them empty',
  holds: value => Array.isArray(value) && value.length > 0 && value.every(isFilled),
};
const oneOf = (values: readonly unknown[]): Field => ({
  wanted: values.map(value => JSON.stringify(value)).join(' or '),
  holds: value => values.includes(value),
});

const FILE_FIELDS = {
  $schema: TEXT,
  version: oneOf([FORMAT_VERSION]),
  guardrails: { wanted: 'a list', holds: Array.isArray },
};
const PRESET_FIELDS = { preset: oneOf(PRESETS), name: TEXT, then: oneOf(['block', 'ask']), reason: TEXT };
const RULE_FIELDS = {
  ...{ name: TEXT, runs: TEXTS, changes: TEXTS, reads: TEXTS, branch: TEXTS, adds: TEXTS },
  ...{ committed: oneOf([true, false]), then: oneOf(OUTCOMES), reason: TEXT },
};

/** An unknown field is a fault, since a misspelt condition would widen a rule that allows. */
function misfitIn(object: JsonObject, fields: Record<string, Field>, required: string[]): Misfit | undefined {
  for (const key of [...Object.keys(object), ...required]) {
    const field = own(fields, key);
    if (!field) return { path: [key], message: `"${key}" is not one of ${Object.keys(fields).join(', ')}` };
    if (!field.holds(object[key])) return { path: [key], message: `"${key}" must be ${field.wanted}` };
  }
}

function misfitInGuardrail(value: unknown): Misfit | undefined {
  if (!isObject(value)) return { path: [], message: 'a guardrail must be an object' };
  if ('preset' in value) return misfitIn(value, PRESET_FIELDS, []);
  const misfit = misfitIn(value, RULE_FIELDS, ['then']);
  if (misfit || ['runs', 'changes', 'reads', 'adds'].some(key => key in value)) return misfit;
  return { path: [], message: 'a guardrail needs "runs", "changes", "reads", "adds" or "preset"' };
}

function misfitInFile(value: unknown): Misfit | undefined {
  if (!isObject(value)) return { path: [], message: 'the file must hold an object' };
  if (typeof value.version === 'number' && value.version > FORMAT_VERSION) {
    const message = `version ${value.version} is newer than this hook, which a newer Hookwright can replace`;
    return { path: ['version'], message };
  }
  const misfit = misfitIn(value, FILE_FIELDS, ['version', 'guardrails']);
  if (misfit) return misfit;
  for (const [index, guardrail] of (value.guardrails as unknown[]).entries()) {
    const inner = misfitInGuardrail(guardrail);
    if (inner) return { ...inner, path: ['guardrails', index, ...inner.path] };
  }
}

const lineAt = (text: string, offset = 0) => text.slice(0, offset).split(/\r\n?|\n/).length;

function syntaxFault(text: string): Fault {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  const words = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&') : 'unexpected character';
  return { line: lineAt(text, first?.offset), message: `this is not JSON (${words.toLowerCase()})` };
}

/** The guardrails of a rule file, or its first fault. */
export function readRules(saved: string): { guardrails: Guardrail[]; fault?: undefined } | { fault: Fault } {
  const text = saved.replace(/^\uFEFF/, '');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return { fault: syntaxFault(text) };
  }
  const misfit = misfitInFile(value);
  if (!misfit) return { guardrails: (value as { guardrails: Guardrail[] }).guardrails };
  const tree = parseTree(text);
  const node = tree && (findNodeAtLocation(tree, misfit.path) ?? findNodeAtLocation(tree, misfit.path.slice(0, -1)));
  return { fault: { line: lineAt(text, node?.offset), message: misfit.message } };
}
