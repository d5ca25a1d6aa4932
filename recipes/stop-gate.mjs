// Stop hook: Claude may finish only when the proofs below hold. It catches an early "done"; it does not replace CI.
// It prints each check's name and result, and never a log, the environment or a prompt.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, parse } from 'node:path';

const CLAIM = 'the tests pass';
// A proof is a command that must exit 0, or a file that must exist, be non-empty and be newer than any sources.
// In a path, * stands for any part of a name, and ** for any number of folders.
const PROOFS = [{ name: 'npm test', command: 'npm test', reason: 'The tests fail.' }];
// For all proofs together. Keep it below the hook's own "timeout", which would let Claude stop.
const TIME_LIMIT_SECONDS = 27;
// How often in one turn Claude is sent back.
const MOST_BLOCKS = 1;

const { stop_hook_active, session_id } = JSON.parse(readFileSync(0, 'utf8'));
const deadline = Date.now() + TIME_LIMIT_SECONDS * 1000;
process.chdir(process.env.CLAUDE_PROJECT_DIR);

function runCommand(command) {
  if (Date.now() >= deadline) return 'not run, out of time';
  const isWindows = process.platform === 'win32';
  const PATH = join(process.cwd(), 'node_modules', '.bin') + delimiter + process.env.PATH;
  const child = spawn(command, { shell: true, stdio: 'ignore', detached: !isWindows, env: { ...process.env, PATH } });
  return new Promise(resolve => {
    const timer = setTimeout(() => {
      resolve('timed out');
      if (isWindows) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
      else process.kill(-child.pid, 'SIGKILL');
      // If it lives on, this gate must still end, or Claude Code drops its answer.
      child.unref();
    }, deadline - Date.now());
    child.on('close', code => {
      clearTimeout(timer);
      resolve(code === 0 ? 'passed' : 'failed');
    });
  });
}

/** The paths that exist and fit a pattern. As in a shell, a wildcard passes over hidden names. */
function expand(pattern) {
  const { root } = parse(pattern);
  return pathsBelow(root || '.', pattern.slice(root.length).split(/[\\/]/));
}

function pathsBelow(path, [segment, ...rest]) {
  if (!existsSync(path)) return [];
  if (segment === undefined) return [path];
  if (!segment.includes('*')) return pathsBelow(join(path, segment), rest);
  const entries = statSync(path).isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
  const visible = entries.filter(({ name }) => !name.startsWith('.') || segment.startsWith('.'));
  if (segment === '**') {
    const folders = visible.filter(entry => entry.isDirectory() && entry.name !== 'node_modules');
    const deeper = folders.flatMap(({ name }) => pathsBelow(join(path, name), [segment, ...rest]));
    return [...pathsBelow(path, rest), ...deeper];
  }
  const fits = new RegExp(`^${segment.replace(/[$()+.?[\]^{|}]/g, '\\$&').replaceAll('*', '.*')}$`);
  return visible.filter(({ name }) => fits.test(name)).flatMap(({ name }) => pathsBelow(join(path, name), rest));
}

/** The newest time and the total size of some files, and of the files in some folders. */
function measure(paths) {
  const within = folder => readdirSync(folder, { recursive: true }).map(name => join(folder, name));
  const files = paths
    .flatMap(path => (statSync(path).isDirectory() ? within(path) : path))
    .map(path => statSync(path, { throwIfNoEntry: false }))
    .filter(stats => stats?.isFile());
  return files.reduce((sum, { mtimeMs, size }) => ({ time: Math.max(sum.time, mtimeMs), size: sum.size + size }), {
    time: 0,
    size: 0,
  });
}

function checkFile(file, newerThan = []) {
  const [found, sources] = [expand(file), newerThan.map(expand)];
  if (found.length === 0) return 'missing';
  const { time, size } = measure(found);
  if (size === 0) return 'empty';
  if (sources.some(paths => paths.length === 0)) return 'its sources are missing';
  return measure(sources.flat()).time > time ? 'older than its sources' : 'passed';
}

// STOP_GATE_PRETEND is "passed" or "failed" when the gate itself is being tested. Then no proof is run.
const failures = [];
for (const { name, command, file, newerThan, reason } of PROOFS) {
  const result = process.env.STOP_GATE_PRETEND ?? (command ? await runCommand(command) : checkFile(file, newerThan));
  console.error(`${name}: ${result}`);
  if (result !== 'passed') failures.push(`${reason} (${name}: ${result})`);
}

// stop_hook_active only says that there was a block, so allowing more than one takes a counter.
let blocks = stop_hook_active ? 1 : 0;
if (MOST_BLOCKS > 1) {
  const counter = join(tmpdir(), `${basename(process.argv[1])}-${session_id}`);
  if (stop_hook_active && existsSync(counter)) blocks = Number(readFileSync(counter, 'utf8'));
  writeFileSync(counter, String(blocks + (failures.length > 0 ? 1 : 0)));
}

if (failures.length > 0 && blocks < MOST_BLOCKS) {
  console.log(JSON.stringify({ decision: 'block', reason: `Not shown yet: ${CLAIM}. ${failures.join(' ')}` }));
} else if (failures.length > 0) {
  const warning = `Claude stops, though this is not shown: ${CLAIM}.`;
  console.error(warning);
  console.log(JSON.stringify({ systemMessage: warning }));
}
