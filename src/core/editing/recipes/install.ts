import { pathArgument } from '../../configuration/commands/quoting';
import { handlerText, type Hook } from '../../configuration/hook';
import { caseFileText, CASES_FOLDER, DEFAULT_SOURCE, type WrittenCase } from '../../running/cases/case-file';
import type { JsonObject } from '../../spec/shape';
import type { Blueprint, ProjectFacts, Warning } from './recipe';

export interface Installation {
  /** The settings file and the new files are relative to the project. */
  settings: string;
  handler: JsonObject;
  files: Record<string, string>;
}

const HOOKS_FOLDER = '.claude/hooks';

function scriptText(template: string, constants: JsonObject = {}): string {
  return Object.entries(constants).reduce(
    (text, [name, value]) =>
      text.replace(
        new RegExp(`^const ${name} = .*;$`, 'm'),
        () => `const ${name} = ${JSON.stringify(value, null, 2)};`,
      ),
    template.replaceAll('\r\n', '\n'),
  );
}

export const settingsOf = ({ personal }: Blueprint): string =>
  personal ? '.claude/settings.local.json' : DEFAULT_SOURCE;

export const installedText = (title: string, warnings: readonly Warning[]): string =>
  warnings.length > 0
    ? `Added, with a warning: ${title}. ${warnings.map(({ problem, detail }) => `${problem} ${detail}`).join(' ')}`
    : `Installed: ${title}.`;

/** The hook with a file of its own that an earlier install of this recipe left, wherever it has moved since. */
export function installedAs(
  { name, event, cases, knownBy }: Blueprint,
  hooks: readonly Hook[],
  project: ProjectFacts,
): Hook | undefined {
  // That one never had a script, so a guardrails.mjs is the person's.
  if (name === 'guardrails') return undefined;
  const ownFile = new RegExp(`${HOOKS_FOLDER}/${name}(-\\d+)?\\.(mjs|md)\\b`);
  const ownPrompt = cases[0]?.only;
  const isOwn = (text: string) => {
    if (ownPrompt) return text.includes(ownPrompt);
    const [file] = ownFile.exec(text) ?? [];
    if (!file || knownBy === undefined || !project.has(file)) return !!file;
    return knownBy.values.some(value => constantHolds(project.read(file), knownBy.constant, value));
  };
  return hooks.find(hook => hook.event === event && isOwn(handlerText(hook.written)));
}

/** A formatter may have changed its quotes and its lines. */
function constantHolds(script: string, name: string, value: string): boolean {
  const [declaration = ''] = new RegExp(`^const ${name} =[^]*?(;$|\\n\\r?\\n)`, 'm').exec(script) ?? [];
  const written = JSON.stringify(value);
  return declaration.includes(written) || declaration.includes(`'${written.slice(1, -1)}'`);
}

/** Takes the first name under which no file would be overwritten. */
export function installationOf(
  blueprint: Blueprint,
  template: string,
  project: ProjectFacts,
  attempt = 1,
): Installation {
  const { event, script, text, personal } = blueprint;
  const name = attempt > 1 ? `${blueprint.name}-${attempt}` : blueprint.name;
  const ownFile = `${name}.${script ? 'mjs' : 'md'}`;
  const path = `${HOOKS_FOLDER}/${ownFile}`;
  const content = script ? scriptText(template, script.constants) : text;
  const settings = settingsOf(blueprint);

  const cases = blueprint.cases.map(({ name: caseName, ...rest }) => ({
    name: caseName,
    ...(!('steps' in rest) && { event }),
    only: ownFile,
    sources: personal ? [settings] : undefined,
    ...rest,
  }));
  const files = {
    ...(content && { [path]: content }),
    [`${CASES_FOLDER}/${name}${personal ? '.local' : ''}.json`]: caseFileText(cases as WrittenCase[]),
  };
  const entries = Object.entries(files);
  if (entries.some(([file, wanted]) => project.has(file) && project.read(file) !== wanted))
    return installationOf(blueprint, template, project, attempt + 1);

  // Exec form needs no shell, so it works on every platform and in any folder. PowerShell has a cat too.
  const command = script
    ? { command: 'node', args: [`\${CLAUDE_PROJECT_DIR}/${path}`] }
    : text && { command: `cat ${pathArgument('CLAUDE_PROJECT_DIR', path)}` };
  return {
    settings,
    handler: { type: 'command', ...command, ...blueprint.handler },
    files: Object.fromEntries(entries.filter(([file]) => !project.has(file))),
  };
}
