// Holds recorded cases against Hookwright or against Claude Code itself.
//
// A case has an `event`, its `input`, the files, links and `env` for scratch.mjs to lay out, and what was `observed`. It may also have:
//   answer  the model's reply to prompt and agent hooks or, with `mcp: true`, the text of the tool `policy.check`
//   with    a skill that was invoked, an agent that is running, or a plugin that is not installed
//   http    replies by path, `{ status, headers, body, encoding }` or `{ hang: true }`, from a loopback server at {{SERVER}}
//   race    true where the order of events a fraction of a second apart decides the result
//   unsettled  true where a dry run must give `proceeds` as unknown
//   needs   programs that the case relies on, where its text does not show them
//
// Only the fields in `observed` are compared:
//   ran         the sorted lines of ran.log, to which handlers append; the server adds each path and X-Token header
//   blocked     the guarded action would not happen, even though the person says yes when asked
//   proceeds    once permission rules and the mode are counted too, the call is made (yes), asked about (asks) or not (no)
//   refused     the call would not be made unless the person says yes
//   halted      Claude's turn would end
//   permission  the hooks' answer; null leaves the call to the usual permission prompt
//   performed   the input that the tool would run with
//   outputs     the other outputs that take effect, such as the answer that an MCP server gets in place of the person's
//   claudeSees  the MARK_ words that reach the model
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { scratch } from './scratch.mjs';

const RECORDED = fileURLToPath(new URL('../fixtures/recorded', import.meta.url));
// After a block, or because the scene has several turns or makes its change twice.
const MAY_FIRE_AGAIN = 'Stop SubagentStop TeammateIdle MessageDisplay PostCompact FileChanged ConfigChange'.split(' ');

/** Every recorded file that holds cases to play, as `{ file, cases }`. */
export function recordings() {
  return fs
    .readdirSync(RECORDED)
    .filter(file => file.endsWith('.json'))
    .map(file => ({ file, cases: JSON.parse(fs.readFileSync(path.join(RECORDED, file), 'utf8')).cases }))
    .filter(({ cases }) => Array.isArray(cases));
}

/** Plays a case on Hookwright or on Claude Code, as `subject(place, testCase, input)`, and returns all that was seen. */
export async function observe(subject, testCase) {
  const server = testCase.http && (await serve(testCase.http));
  const place = scratch({ ...testCase, values: server?.values });
  try {
    const { toClaude, ...seen } = await subject(place, testCase, place.fill(testCase.input));
    const logged = place.has('ran.log') ? place.read('ran.log').split('\n').filter(Boolean) : [];
    const ran = [...logged, ...(server?.log ?? [])].sort();
    return {
      ...seen,
      refused: ['no', 'asks'].includes(seen.proceeds),
      ran: MAY_FIRE_AGAIN.includes(testCase.event) ? [...new Set(ran)] : ran,
      claudeSees: [...new Set(JSON.stringify(toClaude).match(/MARK_[a-z]+/g))].sort(),
    };
  } finally {
    server?.close();
    place.remove();
  }
}

/** The part of `seen` that has the same fields as `observed`. */
export const compared = (seen, observed) => Object.fromEntries(Object.keys(observed).map(key => [key, seen[key]]));

/** Skips the running test, naming the program that its case lacks. */
export function skipIfUnequipped(testCase, skip) {
  const text = JSON.stringify([testCase.files, testCase.home]);
  const needs = new Set([...(testCase.needs ?? []), ...(text.match(/\b(jq|python3)\b/g) ?? [])]);
  // dash exits 2 for a script that is missing, where bash exits 127.
  if (/"sh [\w.]+"/.test(text)) needs.add('dash');
  const missing = [...needs].filter(program => !isInstalled(program));
  if (missing.length) skip(`needs ${missing.join(' and ').replace('dash', 'dash as /bin/sh')}`);
}

function isInstalled(program) {
  if (program === 'dash') return path.basename(fs.realpathSync('/bin/sh')) === 'dash';
  return ['/usr/bin', '/bin', path.dirname(process.execPath)].some(folder => fs.existsSync(path.join(folder, program)));
}

const COMPRESS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

async function serve(replies) {
  const log = [];
  const server = createServer((request, response) => {
    const token = request.headers['x-token'];
    log.push(token === undefined ? request.url : `${request.url} ${token}`);
    const { status = 200, headers, body = '', encoding, hang } = replies[request.url] ?? { status: 404 };
    request.resume();
    if (hang) return;
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    if (encoding) response.setHeader('Content-Encoding', encoding);
    response.writeHead(status, headers).end(encoding ? COMPRESS[encoding](text) : text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    log,
    values: { SERVER: `http://127.0.0.1:${port}`, PORT: port },
    close: () => server.close().closeAllConnections(),
  };
}
