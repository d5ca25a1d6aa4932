import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratch } from '../test/support/scratch.mjs';
import { append, callLine, debugPath, hookLine, runLine, transcriptPath } from '../test/support/transcripts.mjs';
import { command, launch, processesOf, webview } from '../test/support/vscode/index.mjs';
import { writeHistory, writeLoggedSession } from './history.mjs';
import { median, ms, timed } from './timing.mjs';

const RULES = ['git *', 'npm test *', 'rm *', 'make *'].map(pattern => `Bash(${pattern})`);

/** In MB, of the extension host that belongs to this profile. */
function hostMemory(profile) {
  const [pid] = processesOf(profile, 'type=extensionHost');
  return () => Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** Resolves with the page's clock when the text is on it. */
const shownAt = (view, text) =>
  view
    .waitForFunction(wanted => document.body.textContent.includes(wanted) && Date.now(), text, { polling: 'raf' })
    .then(handle => handle.jsonValue());

/** One view of the panel, in a fresh window. `settled` shows once its rows have their hooks. */
async function measureView(
  place,
  { title, noun, newest, settled, lineWith, file = transcriptPath(place, '199.jsonl') },
) {
  const { page, close, dir } = await launch({
    folder: place.project,
    env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` },
  });
  try {
    await sleep(8000); // VS Code itself settles.
    const memory = hostMemory(dir);
    const before = memory();
    let peak = before;
    const sampler = setInterval(() => (peak = Math.max(peak, memory())), 20);

    await command(page, `Hookwright: ${title}`);
    let view;
    const first = await timed(async () => shownAt((view = await webview(page, '.toolbar')), newest));
    const all =
      first + (await timed(() => view.getByText('Reading history').waitFor({ state: 'detached', timeout: 120_000 })));
    await shownAt(view, settled);

    const delays = [];
    for (let round = 0; round < 20; round++) {
      const [shown, written] = [shownAt(view, `${noun} ${round}.`), Date.now()];
      append(file, lineWith(place.project, `${noun} ${round}.`));
      delays.push((await shown) - written);
      await sleep(200);
    }
    clearInterval(sampler);
    const slowest = Math.max(...delays);
    return [
      {
        work: `The newest ${noun}s on screen, of 1 GB`,
        figure: `${ms(first)}; all of it is read in ${(all / 1000).toFixed(1)} s`,
        target: 'within 1 s',
        holds: first <= 1000,
      },
      {
        work: "The extension host's memory meanwhile",
        figure: `at most ${Math.round(peak - before)} MB over its ${Math.round(before)} MB`,
        target: 'under 100 MB more',
        holds: peak - before < 100,
      },
      {
        work: `A new ${noun} on screen`,
        figure: `${ms(median(delays))}, and ${ms(slowest)} at worst`,
        target: 'within 300 ms',
        holds: slowest <= 300,
      },
    ];
  } finally {
    await close();
  }
}

export async function measure() {
  const hooks = [
    { type: 'command', command: 'guard.sh' },
    ...RULES.map(rule => ({ type: 'command', command: 'lint.sh', if: rule })),
  ];
  const groups = [{ matcher: 'Bash', hooks }];
  const place = scratch({ files: { '.claude/settings.json': { hooks: { PreToolUse: groups, PostToolUse: groups } } } });
  try {
    const { newest, newestCall } = writeHistory(place);
    const call = (project, command) => callLine(project, command, { command });
    const ofCalls = await measureView(place, {
      title: 'Show Calls',
      noun: 'call',
      newest: newestCall,
      settled: 'guard.sh matched',
      lineWith: call,
    });
    const ofOutcomes = await measureView(place, {
      title: 'Show Hook Outcomes',
      noun: 'outcome',
      newest,
      settled: 'guard.sh',
      lineWith: hookLine,
    });
    const ofDebugLog = await measureView(place, {
      title: 'Show Hook Outcomes',
      noun: 'logged run',
      newest: writeLoggedSession(place).newestRun,
      settled: 'guard.sh',
      lineWith: (_, command) => runLine(command),
      file: debugPath(place),
    });
    return [...ofOutcomes, ...ofCalls, ...ofDebugLog];
  } finally {
    place.remove();
  }
}
