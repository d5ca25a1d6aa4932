import { CHANGED_SINCE } from '../core/calls/call';
import { callExplainer, type ExplainedCall, type HookOnCall } from '../core/calls/explain';
import { configure } from '../core/config/configuration';
import { handlerText } from '../core/config/hook';
import { plural, shorten } from '../core/wording';
import { ProjectReader } from '../node/files/project-reader';
import { thisMachine } from '../node/machine';
import { OutcomeLog } from '../node/transcripts/outcome-log';
import { todayOf } from '../node/transcripts/today';
import { parseCommand, shownPath, type Command } from './command';
import { printError, printJson, printLines } from './output';

const SHOWN_CALLS = 20;

export const why: Command = {
  usage: 'why [text]',
  summary: 'Show the latest tool calls and prompts, and which hooks ran, matched or were skipped on each',
  help: [
    'text   Only the calls whose tool or input holds this text, or else only the hooks that do',
    `--all  Every call, not only the last ${SHOWN_CALLS}, and unrelated hooks too`,
  ],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, { all: { type: 'boolean' } }, 1);
    const machine = thisMachine();
    const configuration = configure(project, new ProjectReader(machine).files(project, { everything: true }));
    const log = new OutcomeLog(machine.configDir, project);
    log.useHooks(configuration.hooks);
    await log.readHistory();
    const explained = callExplainer(todayOf(configuration, machine.home))(log.calls, log.outcomes);
    const { calls, byHook } = narrowed(explained, positionals[0]?.toLowerCase() ?? '');

    if (json) printJson({ calls: calls.map(asJson), unreadLines: log.unreadLines });
    else if (calls.length === 0)
      printLines([explained.length > 0 ? 'No call and no hook holds that text.' : 'No calls in this project yet.']);
    else {
      const shown = values.all ? calls : calls.slice(0, SHOWN_CALLS);
      printLines(shown.flatMap(call => asLines(call, project, values.all || byHook)));
      if (calls.length > shown.length)
        printLines([`${plural(calls.length - shown.length, 'older call')} left out. --all shows them.`]);
    }
    if (!json && log.unreadLines > 0) printError(`${plural(log.unreadLines, 'line')} could not be read.`);
    return 0;
  },
};

function narrowed(explained: ExplainedCall[], text: string): { calls: ExplainedCall[]; byHook: boolean } {
  const holds = (...cells: unknown[]) => cells.join(' ').toLowerCase().includes(text);
  const calls = explained.filter(({ call }) => holds(call.tool ?? 'prompt', call.input));
  if (calls.length > 0) return { calls, byHook: false };
  const isWanted = ({ name, hook }: HookOnCall) => holds(name, hook && handlerText(hook.written));
  const ofHooks = explained.map(({ call, hooks }) => ({ call, hooks: hooks.filter(isWanted) }));
  return { calls: ofHooks.filter(({ hooks }) => hooks.length > 0), byHook: true };
}

function asJson({ call, hooks }: ExplainedCall) {
  return {
    time: call.time,
    session: call.session ?? null,
    agent: call.agent ?? null,
    tool: call.tool ?? null,
    input: call.input,
    ending: call.ending?.kind ?? null,
    hooks: hooks.map(({ event, hook, name, status, why, outcome, changedSince }) => ({
      event,
      name,
      file: hook?.source.path ?? null,
      line: hook?.line ?? null,
      status,
      why,
      result: outcome?.result ?? null,
      exitCode: outcome?.exitCode ?? null,
      durationMs: outcome?.durationMs ?? null,
      changedSince,
    })),
  };
}

function asLines({ call, hooks }: ExplainedCall, project: string, everyHook: boolean): string[] {
  const shown = hooks.filter(({ selection }) => everyHook || !selection?.unrelated);
  const lines = shown.flatMap(({ event, hook, name, status, why, outcome, changedSince }) => {
    const { result, exitCode = null, durationMs = null } = outcome ?? {};
    const figures = [result, exitCode !== null && `exit ${exitCode}`, durationMs !== null && `${durationMs} ms`];
    const place = hook && `(${shownPath(hook.source.path, project)}:${hook.line})`;
    const reasons = [outcome ? shorten(why, 100) : why, changedSince && CHANGED_SINCE].filter(Boolean);
    return [
      `  ${[status.padEnd(7), event, name, place, ...figures].filter(Boolean).join('  ')}`,
      ...reasons.map(reason => `           ${reason}`),
    ];
  });
  const heading = [call.time, call.tool ?? 'Prompt', shorten(call.input, 80), call.agent && '(subagent)'];
  const folded = hooks.length - shown.length;
  return [
    heading.filter(Boolean).join('  '),
    ...lines,
    ...(folded > 0 ? [`  ${plural(folded, 'unrelated hook')} skipped`] : []),
    ...(hooks.length === 0 ? ['  No hook is set on its events.'] : []),
  ];
}
