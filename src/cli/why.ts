import { configure } from '../core/configuration/configuration';
import { handlerText, hookName, type Hook } from '../core/configuration/hook';
import { modSummary } from '../core/configuration/mod';
import { CHANGED_SINCE } from '../core/history/call';
import { diagnose, modsOverCalls } from '../core/history/calls/diagnosis';
import { callExplainer, type ExplainedCall } from '../core/history/calls/explain';
import type { Today } from '../core/history/calls/select';
import { attributor } from '../core/history/outcomes/attribute';
import { safeText, type Outcome } from '../core/history/outcomes/outcome';
import { modNotes } from '../core/running/dry-run/mods';
import { plural, shorten } from '../core/wording';
import { ProjectReader } from '../node/files/project-reader';
import { thisMachine } from '../node/machine';
import { OutcomeLog } from '../node/transcripts/outcome-log';
import { otherStartFolders, readOtherStarts, todayOf } from '../node/transcripts/today';
import { nameProjectAbove, parseCommand, shownInput, shownPath, type Command } from './command';
import { printError, printJson, printLines } from './output';

const SHOWN_CALLS = 20;

export const why: Command = {
  usage: 'why [text]',
  summary: 'Show the latest tool calls and prompts, and which hooks ran, matched or were skipped on each',
  help: [
    "text   A hook's name, to follow that hook, or a text that a call's tool or input must hold",
    `--all  Every call, not only the last ${SHOWN_CALLS}, and unrelated hooks too`,
  ],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, { all: { type: 'boolean' } }, 1);
    const machine = thisMachine();
    const reader = new ProjectReader(machine);
    const configuration = configure(project, reader.files(project, { everything: true }));
    const log = new OutcomeLog(machine.configDir, project);
    log.useHooks(configuration.hooks);
    await log.readHistory();
    const starts = await readOtherStarts(otherStartFolders(project, log.calls), folder =>
      configure(folder, reader.files(folder)),
    );
    const [today, { outcomes }] = [todayOf(configuration, machine.home, starts), log];
    const explained = callExplainer(today)(log.calls, outcomes);
    const text = positionals[0]?.toLowerCase() ?? '';
    const holding = explained.filter(({ call }) =>
      searchable(`${call.tool ?? 'prompt'} ${call.input}`).includes(searchable(text)),
    );
    const followed = hooksMeant(text, configuration.hooks, holding);
    const byHook = followed.length > 0;
    const calls = byHook ? seenBy(followed, explained) : holding;
    if (explained.length === 0) nameProjectAbove(project);

    const mods = modsOverCalls(today).map(modSummary);
    if (json) printJson({ calls: calls.map(asJson), mods, unreadLines: log.unreadLines });
    else if (calls.length === 0 && !byHook)
      printLines([explained.length > 0 ? 'No call and no hook holds that text.' : 'No calls in this project yet.']);
    else {
      printLines(followed.flatMap(hook => answerFor(hook, explained, outcomes, today)));
      const shown = values.all ? calls : calls.filter(call => !byHook || isRelated(call)).slice(0, SHOWN_CALLS);
      printLines(shown.flatMap(call => asLines(call, project, values.all || byHook)));
      if (calls.length > shown.length)
        printLines([`${plural(calls.length - shown.length, 'other call')} left out. --all shows them.`]);
      if (!byHook) printLines(modNotes(mods));
    }
    if (!json && log.unreadLines > 0) printError(`${plural(log.unreadLines, 'line')} could not be read.`);
    return 0;
  },
};

/** On Windows, people type a path either way. */
const searchable = (text: string) => text.toLowerCase().replaceAll('\\', '/');

/** A hook's exact name comes first, since calls that edit its script hold that too. */
function hooksMeant(text: string, hooks: Hook[], calls: ExplainedCall[]): Hook[] {
  const named = hooks.filter(hook => hookName(hook).toLowerCase() === text);
  if (!text || named.length > 0 || calls.length > 0) return named;
  return hooks.filter(({ written }) => handlerText(written).toLowerCase().includes(text));
}

const isRelated = ({ hooks }: ExplainedCall) => hooks.some(({ selection }) => !selection?.unrelated);

function seenBy(followed: Hook[], calls: ExplainedCall[]): ExplainedCall[] {
  return calls
    .map(({ call, hooks }) => ({ call, hooks: hooks.filter(({ hook }) => hook && followed.includes(hook)) }))
    .filter(({ hooks }) => hooks.length > 0);
}

function answerFor(hook: Hook, calls: ExplainedCall[], outcomes: Outcome[], today: Today): string[] {
  const attribute = attributor(today.configuration.hooks, today.places, today.tryRegex);
  const runs = outcomes.filter(outcome => attribute(outcome).hook === hook).length;
  const { sentence, fix } = diagnose(hook, calls, today, runs);
  return [`${safeText(hookName(hook))} on ${hook.event}: ${sentence}`, ...(fix ? [`Fix: ${fix.label}.`] : []), ''];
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
  const heading = [
    call.time,
    call.tool ?? 'Prompt',
    shownInput(call.tool, call.input, project),
    call.agent && '(subagent)',
  ];
  const folded = hooks.length - shown.length;
  return [
    heading.filter(Boolean).join('  '),
    ...lines,
    ...(folded > 0 ? [`  ${plural(folded, 'unrelated hook')} skipped`] : []),
    ...(hooks.length === 0 ? ['  No hook is set on its events.'] : []),
  ];
}
