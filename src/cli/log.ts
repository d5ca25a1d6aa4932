import { attributor, corrected, outcomeName } from '../core/history/outcomes/attribute';
import type { Outcome } from '../core/history/outcomes/outcome';
import { plural, shorten } from '../core/wording';
import { readConfiguration } from '../node/files/project-reader';
import { placesOn, thisMachine } from '../node/machine';
import { tryRegex } from '../node/regex';
import { OutcomeLog } from '../node/transcripts/outcome-log';
import { nameProjectAbove, parseCommand, shownInput, type Command } from './command';
import { printError, printJson, printLines } from './output';

const SETTLE_MS = 1000;

/** A printed line cannot be taken back, so a run from the debug log waits for what the transcript may say of it. */
const isSettled = ({ logOnly, underWay, time }: Outcome) =>
  !logOnly || (!underWay && Math.abs(Date.now() - Date.parse(time)) >= SETTLE_MS);

export const log: Command = {
  usage: 'log',
  summary: "Show how hooks ended in the project's real sessions, oldest first",
  help: ['--follow  Go on printing outcomes as they happen, one a line'],
  async run(args) {
    const { values, project, json } = parseCommand(args, { follow: { type: 'boolean', short: 'f' } });
    const machine = thisMachine();
    const { hooks } = readConfiguration(project, machine, { everything: true });
    const attribute = attributor(hooks, placesOn(machine, project, ''), tryRegex);

    function describe(outcome: Outcome) {
      const { hook } = attribute(outcome);
      const told = corrected(outcome, hook);
      const { time, event, result, command, exitCode, durationMs, message, stdout, stderr, ...more } = told;
      return {
        ...{ time, event, result, command, exitCode, durationMs, message, stdout, stderr },
        name: outcomeName(outcome, hook) ?? null,
        hook: hook ? { file: hook.source.path, line: hook.line } : null,
        matched: more.matched ?? null,
        input: more.input ?? null,
        failedClosed: more.failedClosed ?? false,
        record: more.logOnly ? 'debug-log' : 'transcript',
        session: more.session ?? null,
        agent: more.agent ?? null,
      };
    }

    function asLine(outcome: ReturnType<typeof describe>): string {
      const { time, result, event, matched, name, exitCode, durationMs, input, message } = outcome;
      const figures = [exitCode !== null && `exit ${exitCode}`, durationMs !== null && `${durationMs} ms`];
      const texts = [input && shownInput(matched, input, project), shorten(message, 80)];
      const what = [result.padEnd(8), [event, matched].filter(Boolean).join(' '), name ?? '(unnamed)'];
      return [time, ...what, ...figures, ...texts].filter(Boolean).join('  ');
    }

    const printed = new Set<string>();
    let [unread, hasHistory] = [0, false];
    function printNew() {
      if (!hasHistory) return;
      const { outcomes, unreadLines } = source;
      const unprinted = outcomes.filter(({ id }) => !printed.has(id));
      const fresh = values.follow ? unprinted.filter(isSettled) : unprinted;
      if (fresh.length < unprinted.length) recheck?.refresh();
      for (const outcome of fresh.map(describe)) {
        if (json) printJson(outcome, { compact: true });
        else printLines([asLine(outcome)]);
      }
      for (const { id } of fresh) printed.add(id);
      if (unreadLines > unread) printError(`${plural(unreadLines - unread, 'line')} could not be read.`);
      unread = unreadLines;
    }

    const recheck = values.follow ? setTimeout(printNew, SETTLE_MS) : undefined;
    const source = new OutcomeLog(machine.configDir, project, values.follow ? printNew : undefined);
    source.useHooks(hooks);
    await source.readHistory();
    hasHistory = true;
    if (source.outcomes.length === 0) nameProjectAbove(project);
    if (json && !values.follow) printJson({ outcomes: source.outcomes.map(describe), unreadLines: source.unreadLines });
    else printNew();
    if (!json && printed.size === 0)
      printLines([
        'No outcomes yet. A hook that succeeds silently shows only if you start "claude --debug=hooks".',
        '"hookwright why" says which hooks each call matched or skipped.',
      ]);
    return 0;
  },
};
