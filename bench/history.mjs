import fs from 'node:fs';
import {
  append,
  callLine,
  debugLine,
  debugPath,
  hookLine,
  resultLine,
  runLine,
  transcriptPath,
} from '../test/support/transcripts.mjs';

const MB = 1024 * 1024;
const SESSIONS = 200;

/**
 * Writes 1 GB of transcripts: 200 sessions of 5 MB, and one 20 MB line in every fiftieth. One call in 25 has a hook
 * outcome, so that all of it must be read to find 5,000.
 */
export function writeHistory(place) {
  const output = 'A line of output from a tool, with "quotes" and é.\n'.repeat(160);
  let time = Date.now() - 30 * 24 * 3600_000;
  for (let session = 0; session < SESSIONS; session++) {
    const lines = session % 50 === 49 ? [resultLine(place.project, 'huge', 'x'.repeat(20 * MB), time)] : [];
    for (let call = 0; call < 600; call++, time += 20_000) {
      const id = `toolu_${session}_${call}`;
      const outcome = call % 25 === 24 ? hookLine(place.project, `checked ${id}`, { toolUseID: id }, time) : '';
      lines.push(
        callLine(place.project, id, { command: `npm test -- ${session} ${call}` }, time),
        outcome,
        resultLine(place.project, id, output, time),
      );
    }
    const file = transcriptPath(place, `${session}.jsonl`);
    append(file, lines.join(''));
    fs.utimesSync(file, new Date(time), new Date(time));
  }
  return { newest: `checked toolu_${SESSIONS - 1}_599`, newestCall: `npm test -- ${SESSIONS - 1} 599` };
}

/** Adds a session of 2,000 calls with three silent hooks each, and its debug log of 200 MB, most of it about other things. */
export function writeLoggedSession(place) {
  const calls = 2000;
  for (let call = 0, time = Date.now() - calls * 20_000; call < calls; call++, time += 20_000) {
    const [id, noise] = [`toolu_logged_${call}`, debugLine('A line about something else, '.repeat(3), time)];
    const runs = ['guard.sh', 'lint.sh', `audit.sh ${call}.`].map(command => runLine(command, time + 10));
    append(debugPath(place), noise.repeat(Math.ceil((200 * MB) / calls / noise.length)) + runs.join(''));
    append(
      transcriptPath(place, 's.jsonl'),
      callLine(place.project, id, { command: `ls ${call}` }, time) + resultLine(place.project, id, 'done', time + 50),
    );
  }
  return { newestRun: `ls ${calls - 1}` };
}
