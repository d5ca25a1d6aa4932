// What is wrong with a rule file. Each finding is sure: where a rule only may be idle, nothing is said.
import type { Finding, Overrides } from '../../checking/rules/check-file';
import { RULE_FILE_RULES } from '../../checking/rules/guardrails/rule-file';
import { located, locator } from '../../configuration/lines';
import { parseJson } from '../../configuration/parse-json';
import { child, headOf, nearestNode, type Path, type Span } from '../../configuration/tree';
import { isPreset, nameOf, OUTCOMES, readRules, type Guardrail, type Rule } from '../../guardrails/rules';
import { wordsOf } from '../../guardrails/runs';
import { maskSecrets } from '../../secrets';
import { quote } from '../../wording';
import { decisionOn } from './examples';
import { permissionNote } from './permission-rules';

type Id = (typeof RULE_FILE_RULES)[number]['id'];
/** `path` starts at the guardrail. */
interface Flaw {
  id: Id;
  path: Path;
  message: string;
}

/** Each is held against each other one. */
const MOST_COMPARED = 500;
const NOT_A_COMMAND = /[|;&<>()^]|\\[sb]|^\w+=/;

const stopsCommand = (guardrail: Guardrail, text: string) =>
  (['Bash', 'PowerShell'] as const).some(tool => decisionOn([guardrail], { tool, text })?.guardrail);
const changesOf = ({ changes, adds }: Rule) => changes ?? (adds && ['*']);
const isException = (pattern: string) => pattern.startsWith('!');

export function whyNeverHolds(rule: Rule): Flaw[] {
  const { runs = [], changes, reads, adds, branch, then } = rule;
  const flaw = (path: Path, message: string): Flaw => ({ id: 'guardrail-never-holds', path, message });
  if (then === 'allow' && runs.length > 0 && (changes ?? reads ?? adds))
    return [flaw(['runs'], 'This never allows anything: a guardrail allows commands or file tools. Split it in two.')];
  const isCancelled = (pattern: string, at: number, list: string[]) =>
    isException(pattern) || list.includes(`!${pattern}`, at);
  return [
    ...runs.flatMap((entry, index) =>
      NOT_A_COMMAND.test(entry) && !stopsCommand({ runs: [entry], then: 'block' }, entry)
        ? flaw(
            ['runs', index],
            `${quote(entry)} never holds. Name one program with its subcommands and options, as in "git push --force".`,
          )
        : [],
    ),
    ...Object.entries({ changes, reads }).flatMap(([field, patterns]) =>
      patterns?.every(isCancelled)
        ? flaw([field], 'No path fits, since all of these are exceptions or are undone by one. Add the paths to guard.')
        : [],
    ),
    ...(branch?.every(isException) ? [flaw(['branch'], 'No branch fits: "!" makes no exception here.')] : []),
  ];
}

function coversPaths(wide: string[] = [], narrow: string[] = []): boolean {
  if (wide.some(isException)) return narrow.length === 0 || String(wide) === String(narrow);
  const folders = wide.flatMap(pattern => /^([^*?[{]+\/)(?:\*\*)?$/.exec(pattern)?.[1] ?? []);
  const isBelow = (pattern: string) => folders.some(start => pattern !== start && pattern.startsWith(start));
  return narrow.every(pattern => isException(pattern) || wide.includes(pattern) || isBelow(pattern));
}

/** Whether `wide` holds for every call for which `narrow` does. */
function covers(wide: Guardrail, narrow: Guardrail): boolean {
  if (isPreset(narrow)) return isPreset(wide) && wide.preset === narrow.preset;
  if (isPreset(wide)) return !!narrow.runs?.every(entry => !entry.includes('*') && stopsCommand(wide, entry));
  const hasAll = (many?: string[], few?: string[]) => !many || !!few?.every(one => many.includes(one));
  if (!hasAll(wide.branch, narrow.branch) || !hasAll(wide.adds, narrow.adds)) return false;
  if (wide.committed !== undefined && wide.committed !== narrow.committed) return false;

  // A rule that allows takes only harmless options beyond its own words.
  const leadsTo = (entry: string, longer: string) =>
    wide.then === 'allow' ? entry === longer : wordsOf(entry).every((word, at) => word === wordsOf(longer)[at]);
  const { runs } = wide;
  if (runs && !narrow.runs?.every(longer => runs.some(entry => leadsTo(entry, longer)))) return false;
  if (!changesOf(wide) && !wide.reads) return true;
  const isAboutFiles = !!(changesOf(narrow) ?? narrow.reads);
  return isAboutFiles && coversPaths(changesOf(wide), changesOf(narrow)) && coversPaths(wide.reads, narrow.reads);
}

function flawsOf(guardrail: Guardrail, index: number, all: Guardrail[], lineOf: (index: number) => number): Flaw[] {
  const never = isPreset(guardrail) ? [] : whyNeverHolds(guardrail);
  const rank = ({ then = 'block' }: Guardrail) => OUTCOMES.indexOf(then);
  const wins = (other: Guardrail, at: number) => (rank(other) - rank(guardrail) || at - index) < 0;
  const hider = never.length > 0 ? undefined : all.find((other, at) => wins(other, at) && covers(other, guardrail));
  const namesake = all.findIndex(other => nameOf(other) === nameOf(guardrail));
  const note = permissionNote(guardrail);

  const flaws = [...never];
  if (hider) {
    const message = `This never decides: ${quote(nameOf(hider))}, on line ${lineOf(all.indexOf(hider))}, holds for all of its calls and wins. Narrow that one, or remove this.`;
    flaws.push({ id: 'hidden-guardrail', path: [], message });
  } else if (note) flaws.push({ id: 'guardrail-as-permission', path: ['then'], message: note });
  if (namesake < index) {
    const message = `The guardrail on line ${lineOf(namesake)} is named ${quote(nameOf(guardrail))} too, so a verdict cannot tell them apart. Rename one.`;
    flaws.push({ id: 'duplicate-guardrail-name', path: ['name'], message });
  }
  return flaws;
}

/** The line on which the first guardrail of this name starts. */
export function lineOfGuardrail(text: string, name: string): number | undefined {
  const read = readRules(text);
  const index = read.fault ? -1 : read.guardrails.findIndex(guardrail => nameOf(guardrail) === name);
  const node = child(parseJson(text).root, 'guardrails')?.items?.[index];
  return node && locator(text)(node.start).line;
}

function spanOfLine(text: string, line: number): Span {
  const { index = text.length, 0: content = '' } = [...text.matchAll(/(?<=^|\n).*/g)][line - 1] ?? {};
  return { start: index + content.length - content.trimStart().length, end: index + content.length };
}

export function guardrailFindings(file: string, text: string, isEnforced: boolean, overrides: Overrides): Finding[] {
  const locate = locator(text);
  function finding(id: Id, span: Span, message: string): Finding[] {
    const severity = overrides.get(id) ?? RULE_FILE_RULES.find(rule => rule.id === id)?.severity ?? 'off';
    return severity === 'off'
      ? []
      : [{ rule: id, severity, file, ...located(span, locate), message: maskSecrets(message) }];
  }

  const read = readRules(text);
  if (read.fault) {
    const effect = isEnforced ? 'Every call is blocked until this is repaired.' : 'No guardrail here can be enforced.';
    const { line, message } = read.fault;
    const sentence = `${message.charAt(0).toUpperCase()}${message.slice(1)}. ${effect}`;
    return finding('broken-guardrails', spanOfLine(text, line), sentence);
  }
  const list = child(parseJson(text).root, 'guardrails');
  if (!list || read.guardrails.length === 0) return [];
  const lineOf = (index: number) => locate(nearestNode(list, [index]).start).line;
  const compared = read.guardrails.slice(0, MOST_COMPARED);
  const idle = 'No hook enforces these guardrails, so they stop nothing. Run "hookwright add guardrails".';
  return [
    ...(isEnforced ? [] : finding('guardrails-not-enforced', headOf(list), idle)),
    ...compared.flatMap((guardrail, index) =>
      flawsOf(guardrail, index, compared, lineOf).flatMap(({ id, path, message }) =>
        finding(id, headOf(nearestNode(list, [index, ...path])), message),
      ),
    ),
  ];
}
