import { pathArgument, pathProgram } from '../../configuration/commands/quoting';
import { answerToClaude, objectingAnswer } from '../../spec/answers';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import type { CommandHandler } from '../../spec/handlers';
import type { Platform } from '../../spec/platforms';
import { isObject, own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { PATH_VARIABLES } from '../../spec/variables';

export const LANGUAGES = { shell: 'sh', python: 'py', node: 'mjs', powershell: 'ps1' } as const;
export type StarterLanguage = keyof typeof LANGUAGES;

/** What a starter does, in no particular language: when a payload value holds `trigger`, it prints `answer`. */
interface Outline {
  comment: string;
  field: string[];
  trigger?: string;
  answer?: JsonObject;
  /** It must not object a second time in one turn. */
  loops?: boolean;
}

const TRIGGERS: Record<string, string> = { command: '--force', file_path: '.env', prompt: 'password' };

function mainField(event: EventSpec, matcher: string): string[] {
  if (isToolEvent(event)) {
    const fields = new Set(matcher.split(/[|,]/).map(tool => own(TOOL_INPUTS, tool.trim())?.required[0]));
    const [field] = fields;
    return field && fields.size === 1 ? ['tool_input', field] : ['tool_name'];
  }
  const [name = 'cwd'] = Object.entries(event.payload).find(([, { quick, type }]) => quick && type === 'string') ?? [];
  return [event.loops ? 'last_assistant_message' : name];
}

function outline(event: EventSpec, matcher: string): Outline {
  const field = mainField(event, matcher);
  const trigger = own(TRIGGERS, field.at(-1) ?? '') ?? 'TODO';
  const refusal = `Refused by a hook: the ${field.at(-1)} contains ${trigger}.`;
  const objection = objectingAnswer(event, event.loops ? 'Finish what is marked TODO first.' : refusal);
  if (objection) {
    const comment = event.guard
      ? `When it prints the answer, ${event.guard.blocked}.`
      : 'Claude reads the reason in its answer.';
    return { comment, field, trigger, answer: objection, loops: event.loops };
  }
  const context = answerToClaude(event, 'Write here what Claude should know.');
  if (context) return { comment: 'Claude reads the context in its answer.', field, answer: context };
  if (event.stdout === 'path')
    return { comment: 'Make the worktree, then print its path as the last line of stdout.', field };
  return {
    comment: event.guard
      ? `If it exits 2, ${event.guard.blocked}.`
      : 'This event takes no answer: act on the payload, and exit 0.',
    field,
  };
}

const indented = (text: string, by: string) => text.replaceAll('\n', `\n${by}`);

function hashtable(object: JsonObject): string {
  const entries = Object.entries(object).map(
    ([key, value]) => `\n${key} = ${isObject(value) ? hashtable(value) : `'${String(value)}'`}`,
  );
  return `@{${indented(entries.join(''), '    ')}\n}`;
}

const WRITERS: Record<StarterLanguage, (header: string[], outline: Outline) => (string | false | undefined)[]> = {
  shell: (header, { field, trigger, answer, loops }) => [
    '#!/bin/sh',
    ...header.map(line => `# ${line}`),
    'payload=$(cat)',
    `value=$(printf '%s' "$payload" | jq -r '.${field.join('.')} // ""') || exit 1`,
    loops &&
      `\n# Object only once a turn, or Claude cannot finish.\n[ "$(printf '%s' "$payload" | jq -r .stop_hook_active)" = true ] && exit 0`,
    '',
    !answer && `echo "${field.at(-1)}: $value" >&2`,
    answer && !trigger && `cat <<'JSON'\n${JSON.stringify(answer, null, 2)}\nJSON`,
    answer &&
      trigger &&
      `case "$value" in\n  *${trigger}*)\n    cat <<'JSON'\n${JSON.stringify(answer, null, 2)}\nJSON\n    ;;\nesac`,
  ],
  python: (header, { field, trigger, answer, loops }) => [
    '#!/usr/bin/env python3',
    ...header.map(line => `# ${line}`),
    'import json\nimport sys\n',
    'payload = json.load(sys.stdin.buffer)',
    `value = payload${field
      .slice(0, -1)
      .map(key => `["${key}"]`)
      .join('')}.get("${field.at(-1)}", "")`,
    loops && '\n# Object only once a turn, or Claude cannot finish.\nif payload["stop_hook_active"]:\n    sys.exit(0)',
    '',
    !answer && `print("${field.at(-1)}:", value, file=sys.stderr)`,
    answer && !trigger && `print(json.dumps(${JSON.stringify(answer, null, 4)}))`,
    answer &&
      trigger &&
      `if "${trigger}" in value:\n    print(json.dumps(${indented(JSON.stringify(answer, null, 4), '    ')}))`,
  ],
  node: (header, { field, trigger, answer, loops }) => {
    const literal = JSON.stringify(answer ?? {}, null, 2).replace(/"(\w+)":/g, '$1:');
    return [
      '#!/usr/bin/env node',
      ...header.map(line => `// ${line}`),
      'import { readFileSync } from "node:fs";\n',
      'const payload = JSON.parse(readFileSync(0, "utf8"));',
      `const value = payload.${field.join('.')} ?? "";`,
      loops && '\n// Object only once a turn, or Claude cannot finish.\nif (payload.stop_hook_active) process.exit(0);',
      '',
      !answer && `console.error("${field.at(-1)}:", value);`,
      answer && !trigger && `console.log(JSON.stringify(${literal}));`,
      answer &&
        trigger &&
        `if (value.includes("${trigger}")) {\n  console.log(JSON.stringify(${indented(literal, '  ')}));\n}`,
    ];
  },
  powershell: (header, { field, trigger, answer, loops }) => {
    const print = answer && `${hashtable(answer)} | ConvertTo-Json -Depth 5`;
    return [
      ...header.map(line => `# ${line}`),
      "$ErrorActionPreference = 'Stop'\n",
      '# The payload is UTF-8, whatever the code page of the console.',
      '$payload = [IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd() | ConvertFrom-Json',
      `$value = [string]$payload.${field.join('.')}`,
      loops && '\n# Object only once a turn, or Claude cannot finish.\nif ($payload.stop_hook_active) { exit 0 }',
      '',
      !print && `[Console]::Error.WriteLine("${field.at(-1)}: $value")`,
      print && (trigger ? `if ($value.Contains('${trigger}')) {\n    ${indented(print, '    ')}\n}` : print),
      'exit 0',
    ];
  },
};

/** A script that reads this event's payload and answers in the form that the event honours. */
export function starterScript(event: EventSpec, matcher: string, language: StarterLanguage): string {
  const plan = outline(event, matcher);
  const lines = WRITERS[language]([`${event.name} hook. ${event.summary}, it gets JSON on stdin.`, plan.comment], plan);
  return `${lines.filter(line => typeof line === 'string').join('\n')}\n`;
}

export type StarterCommand = Pick<CommandHandler, 'command' | 'args' | 'shell'>;

/** The fields that start a script, which lies at `path` below the folder in `variable`, on each of the platforms. */
export function starterCommand(
  language: StarterLanguage,
  { variable, path }: { variable: string; path: string },
  platforms: readonly Platform[],
): StarterCommand {
  if (language === 'shell') return { command: pathProgram(variable, path), shell: 'bash' };
  const isFilledIn = variable in PATH_VARIABLES;
  if (language === 'powershell') {
    const script = pathArgument(isFilledIn || variable === 'HOME' ? variable : `env:${variable}`, path);
    return { command: `& ${script}`, shell: 'powershell' };
  }
  // No name for Python is sure everywhere: macOS has only python3, and Windows often only python.
  const python = platforms.every(platform => platform === 'windows') ? 'python' : 'python3';
  const program = language === 'python' ? python : 'node';
  if (isFilledIn) return { command: program, args: [`\${${variable}}/${path}`] };
  // PowerShell has a $HOME of its own, but does not take other variables from the environment.
  return { command: `${program} ${pathArgument(variable, path)}`, ...(variable !== 'HOME' && { shell: 'bash' }) };
}
