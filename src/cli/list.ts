import { maskHeaders } from '../core/configuration/commands/http-request';
import { silencedBy } from '../core/configuration/configuration';
import { shownText, sourceLabel } from '../core/configuration/hook';
import { masked } from '../core/secrets';
import { lifecyclePosition } from '../core/spec/events';
import { isObject } from '../core/spec/shape';
import { shorten } from '../core/wording';
import { readConfiguration } from '../node/files/project-reader';
import { thisMachine, type Machine } from '../node/machine';
import { nameProjectAbove, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';

export const list: Command = {
  usage: 'list',
  summary: 'List every hook that applies to the project, and whether Claude Code loads it',
  help: [],
  run(args) {
    const { project, json } = parseCommand(args, {});
    nameProjectAbove(project);
    const { hooks, ignoredFiles } = hookListing(project, thisMachine());

    if (json) printJson({ hooks, ignoredFiles });
    else {
      const rows = hooks.flatMap((hook, index) => [
        ...(hook.event === hooks[index - 1]?.event ? [] : [hook.event]),
        `  ${hook.matcher || '*'}  ${shorten(hook.command, Infinity)}  (${hook.source}, ${shownPath(hook.file, project)}:${hook.line})`,
        ...(hook.why ? [`    Does not run. ${hook.why}`] : hook.condition ? [`    Only ${hook.condition}.`] : []),
      ]);
      const unexplained = ignoredFiles.filter(({ file }) => !hooks.some(hook => hook.file === file));
      printLines([...(rows.length > 0 ? rows : ['No hooks.']), ...unexplained.map(({ why }) => why)]);
    }
    return 0;
  },
};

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
  return { hooks, ignoredFiles };
}
