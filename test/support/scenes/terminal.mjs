// Runs Claude Code as a person does, in a pseudo-terminal that util-linux's `script` provides.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { modelEnv } from '../claude-code.mjs';
import { scriptedModel } from '../scripted-model.mjs';
import { until } from './background.mjs';

export const DOWN = '\x1b[B';
export const ENTER = '\r';

const quoted = word => `'${word.replaceAll("'", `'\\''`)}'`;
// The screen is drawn by moving the cursor, so the spaces between words are not all printed.
const squeezed = text => stripVTControlCharacters(text).replace(/\s/g, '');

/** Answers the questions of a first start in the throw-away home folder. */
function settleIn(place, env) {
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
    projects: { [place.project]: { hasTrustDialogAccepted: true } },
  };
  fs.writeFileSync(path.join(place.home, '.claude.json'), JSON.stringify(state));
}

/** Starts with the prompt "go", and ends the session once `person` has finished. Returns the model's requests. */
export async function atTerminal(place, { args, person, ...script }) {
  const model = await scriptedModel(script);
  const env = { ...modelEnv(place, model.port), TERM: 'xterm' };
  settleIn(place, env);
  const claude = [process.env.CLAUDE_CODE_BIN, 'go', ...args].map(quoted).join(' ');
  const pidFile = path.join(place.root, 'claude.pid');
  const command = `stty cols 200 rows 50; echo $$ > ${quoted(pidFile)}; exec ${claude}`;
  const terminal = spawn('script', ['-qfec', command, '/dev/null'], { cwd: place.project, env, timeout: 60_000 });
  const closed = once(terminal, 'close');
  let printed = '';
  terminal.stdout.setEncoding('utf8').on('data', text => (printed += text));

  const sees = text => until(`showing "${text}"`, () => squeezed(printed).includes(squeezed(text)));
  const press = keys => terminal.stdin.write(keys);
  async function enter(line) {
    printed = '';
    press(line);
    // An Enter that arrives with the text is taken for part of a paste.
    await sees(line);
    press(ENTER);
  }

  try {
    await person({ sees, press, enter, closed, requests: model.requests });
    return model.requests;
  } catch (error) {
    throw new Error(`${error.message} It last showed: ${squeezed(printed).slice(-600)}`, { cause: error });
  } finally {
    // `script` itself would linger for two seconds after a signal.
    if (terminal.exitCode === null) process.kill(Number(place.read(pidFile)), 'SIGKILL');
    await closed;
    model.close();
  }
}
