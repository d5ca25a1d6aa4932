import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { scratch } from '../test/support/scratch.mjs';
import { median } from './timing.mjs';

const REPORT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;
const READS_COMMAND = 'command=$(jq -r .tool_input.command)\n';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const guard = index => `if echo "$command" | grep -q w${index}; then echo "no ${index}" >&2; exit 2; fi\n`;

/** The processor time and the peak memory of a check, where this many hooks run one script with different arguments. */
function checkOf(count, interpreter, script) {
  const hooks = times(count, index => ({
    type: 'command',
    command: `${interpreter} "$CLAUDE_PROJECT_DIR/guard" ${index}`,
  }));
  const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } };
  const place = scratch({ files: { '.claude/settings.json': settings, guard: script, 'usage.cjs': REPORT_USAGE } });
  const args = ['--max-old-space-size=1500', '--require', './usage.cjs', path.resolve('dist/cli.js'), 'check'];
  const runs = times(3, () => {
    const options = { cwd: place.project, env: place.env, encoding: 'utf8', timeout: 60_000 };
    const { error, stderr } = spawnSync(process.execPath, args, options);
    if (error) throw error;
    return JSON.parse(stderr);
  });
  place.remove();
  return {
    seconds: median(runs.map(({ userCPUTime, systemCPUTime }) => (userCPUTime + systemCPUTime) / 1e6)),
    megabytes: median(runs.map(({ maxRSS }) => maxRSS / 1024)),
  };
}

const bounded = (work, { seconds, megabytes }) => ({
  work,
  figure: `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB`,
  target: 'under 10 s and 400 MB',
  holds: seconds < 10 && megabytes < 400,
});

export function measure() {
  const [few, many] = [500, 2000].map(count => checkOf(count, 'bash', READS_COMMAND + guard(0)).seconds);
  const nested = `${'(a=('.repeat(10_000)}1${'))'.repeat(10_000)}`;
  return [
    {
      work: 'hookwright check, 2,000 hooks that share a script',
      figure: `${many.toFixed(1)} s, ${(many / few).toFixed(1)}× the ${few.toFixed(1)} s of 500`,
      target: 'at most 4×',
      holds: many <= 4 * few,
    },
    bounded('200 hooks on one 59 KB script', checkOf(200, 'bash', READS_COMMAND + times(810, guard).join(''))),
    bounded('60 KB of nested (a=(…)) in JavaScript', checkOf(1, 'node', nested)),
  ];
}
