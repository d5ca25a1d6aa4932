import { maskHeaders } from '../core/configuration/commands/http-request';
import { silencedBy } from '../core/configuration/configuration';
import { shownText, sourceLabel } from '../core/configuration/hook';
import { modLabel } from '../core/configuration/mod';
import { listedMods } from '../core/running/dry-run/mods';
import { masked } from '../core/secrets';
import { lifecyclePosition } from '../core/spec/events';
import { ABOUT_MODS } from '../core/spec/mods';
import { isObject } from '../core/spec/shape';
import { shorten } from '../core/wording';
import { readConfiguration } from '../node/files/project-reader';
import { thisMachine, type Machine } from '../node/machine';
import { nameProjectAbove, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';

export const list: Command = {
  usage: 'list',
  summary: 'List every hook and mod that applies to the project, and whether Claude Code loads it',
  help: [],
  run(args) {
    const { project, json } = parseCommand(args, {});
    nameProjectAbove(project);
    const { hooks, mods, ignoredFiles } = hookListing(project, thisMachine());

    if (json) printJson({ hooks, mods, ignoredFiles });
    else {
      const rows = hooks.flatMap((hook, index) => [
        ...(hook.event === hooks[index - 1]?.event ? [] : [hook.event]),
        `  ${hook.matcher || '*'}  ${shorten(hook.command, Infinity)}  (${hook.source}, ${shownPath(hook.file, project)}:${hook.line})`,
        ...limitOf(hook),
      ]);
      const modRows = mods.flatMap(mod => [
        `  ${shorten(modLabel(mod), Infinity)}  (${shownPath(mod.file, project)})`,
        ...limitOf(mod),
      ]);
      if (mods.length > 0) rows.push('Mods', ...modRows, `  ${ABOUT_MODS}`);
      const unexplained = ignoredFiles.filter(({ file }) => !hooks.some(hook => hook.file === file));
      printLines([...(rows.length > 0 ? rows : ['No hooks.']), ...unexplained.map(({ why }) => why)]);
    }
    return 0;
  },
};

const limitOf = ({ why, condition }: { why?: string | null; condition?: string | null }) =>
  why ? [`    Does not run. ${why}`] : condition ? [`    Only ${condition}.`] : [];

export function hookListing(project: string, machine: Machine) {
  const configuration = readConfiguration(project, machine, { everything: true });
  const hooks = configuration.hooks
    .toSorted((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event))
    .map(({ id, event, matcher, written, source, line, dropped }) => ({
      id,
      event,
      matcher: matcher ?? '',
      type: written.type ?? null,
      handler: masked(isObject(written.headers) ? { ...written, headers: maskHeaders(written.headers) } : written),
      command: shownText(written),
      scope: source.scope,
      source: sourceLabel(source),
      file: source.path,
      line,
      loaded: !dropped,
      why: dropped ?? silencedBy(configuration.policy, source) ?? null,
      condition: source.condition ?? null,
    }));
  const ignoredFiles = configuration.ignoredFiles.map(({ source, why, line }) => ({ file: source.path, line, why }));
  return { hooks, mods: listedMods(configuration), ignoredFiles };
}
