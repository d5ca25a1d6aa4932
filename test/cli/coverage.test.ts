import { expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const [SETTINGS, CASES] = ['.claude/settings.json', '.claude/hookwright/cases/a.json'];
const LCOV = '.claude/hookwright/coverage/lcov.info';
const text = (...lines) => lines.join('\n') + '\n';
const cases = (more = {}) => ({
  version: 1,
  cases: [{ name: 'guard', event: 'PreToolUse', block: ['sudo ls'], allow: ['ls'], ...more }],
});
const script = (program, name) => command(`${program} "$CLAUDE_PROJECT_DIR/.claude/hooks/${name}"`);

const GUARDS = {
  'guard.sh': text(
    'input=$(cat)',
    'if [[ $input == *sudo* ]]; then',
    '  exit 2',
    'fi',
    'if [[ $input == *--force* ]]; then',
    '  echo no >&2',
    '  # Blocks.',
    '  exit 2',
    'fi',
    '[[ $input == *mkfs* ]] && exit 2',
    'exit 0',
  ),
  'guard.py': text(
    'import sys',
    'call = sys.stdin.read()',
    'for word in ["--force", "sudo"]:',
    '    if word in call:',
    '        sys.exit(2)',
    'if "mkfs" in call:',
    '    sys.exit(2)',
  ),
  'guard.js': text(
    "const call = require('fs').readFileSync(0, 'utf8');",
    "if (call.includes('sudo')) process.exit(2);",
    "if (call.includes('mkfs')) {",
    '  process.exit(2);',
    '}',
  ),
};
const PROGRAMS = { sh: 'bash', py: 'python3', js: 'node' };
const guards = Object.keys(GUARDS).map(name => script(PROGRAMS[name.split('.')[1]], name));

const project = (hooks, more = {}, files = {}) =>
  placeWith({
    dir: 'my shop',
    files: {
      [SETTINGS]: hooks,
      [CASES]: cases(more),
      ...Object.fromEntries(Object.entries(GUARDS).map(([name, code]) => [`.claude/hooks/${name}`, code])),
      ...files,
    },
  });

async function measure(place, ...args) {
  const { json } = await hookwright(place, ['test', '--coverage', '--json', ...args]);
  const scripts = json.coverage.scripts.map(({ file, ...lines }) => [file.slice(place.project.length + 1), lines]);
  return { ...json.coverage, scripts: Object.fromEntries(scripts) };
}

it.for([{}, { scratchProject: true }])('names what no case reaches, in each language, with %o', async more => {
  const { scripts, unmeasured } = await measure(project(settings('PreToolUse', guards, 'Bash'), more));
  expect(scripts).toEqual({
    '.claude/hooks/guard.js': { reached: [1, 2, 3], missed: [4], neverTrue: [], neverFalse: [] },
    '.claude/hooks/guard.py': { reached: [1, 2, 3, 4, 5, 6], missed: [7], neverTrue: [], neverFalse: [] },
    '.claude/hooks/guard.sh': { reached: [1, 2, 3, 5, 10, 11], missed: [6, 8], neverTrue: [10], neverFalse: [] },
  });
  expect(unmeasured).toEqual([]);
});

it('prints a summary, and writes an lcov file that git ignores', async () => {
  const place = project(settings('PreToolUse', guards[0], 'Bash'));
  const { stdout, code } = await hookwright(place, ['test', '--coverage']);
  expect(stdout).toContain(
    text(
      '.claude/hooks/guard.sh: 6 of 8 lines (75%)',
      '    no case reaches 6-8',
      '    the test is never true at 10',
      `The cases reach 6 of 8 lines (75%). Wrote ${LCOV}.`,
    ),
  );
  expect(code).toBe(0);
  expect(place.read(LCOV).split('\n')).toEqual(
    expect.arrayContaining(['SF:.claude/hooks/guard.sh', 'DA:1,2', 'DA:6,0', 'BRDA:10,0,0,0', 'LF:8', 'LH:6']),
  );
  expect(place.read('.claude/hookwright/coverage/.gitignore')).toBe('*\n');
});

it('writes where --lcov says, but over no other kind of file', async () => {
  const place = project(settings('PreToolUse', guards[0], 'Bash'));
  const before = place.read(CASES);
  const refused = await hookwright(place, ['test', '--lcov', CASES]);
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('is no lcov file') });
  expect(place.read(CASES)).toBe(before);

  const write = async () => (await hookwright(place, ['test', '--lcov', 'out/hooks.info'])).code;
  expect([await write(), await write()]).toEqual([0, 0]);
  expect([place.has('out/hooks.info'), place.has('out/.gitignore'), place.has(LCOV)]).toEqual([true, false, false]);
});

it('gives 0% to scripts that no case runs, and names those that cannot be traced', async () => {
  const hooks = {
    ...settings('Stop', [...guards, script('ruby', 'other.rb')]).hooks,
    ...settings('PreToolUse', script('python3 -I', 'apart.py'), 'Bash').hooks,
  };
  const files = { '.claude/hooks/apart.py': GUARDS['guard.py'], '.claude/hooks/other.rb': 'exit 0\n' };
  const { scripts, unmeasured } = await measure(project({ hooks }, {}, files));
  expect(scripts).toEqual({
    '.claude/hooks/guard.js': expect.objectContaining({ reached: [], missed: [1, 2, 3, 4] }),
    '.claude/hooks/guard.py': expect.objectContaining({ reached: [], missed: [1, 2, 3, 4, 5, 6, 7] }),
    '.claude/hooks/guard.sh': expect.objectContaining({ reached: [], missed: [1, 2, 3, 5, 6, 8, 10, 11] }),
  });
  expect(unmeasured.join('\n')).toMatch(/apart\.py was not traced.*other\.rb is not counted/s);
});

it.for([
  [{ scratchProject: true }, []],
  [{}, ['--as-installed']],
  [{ scratchProject: true }, ['--as-installed']],
])("counts a plugin's copy for the original, with %o", async ([more, args]) => {
  const files = {
    'plugin/.claude-plugin/plugin.json': { name: 'guard' },
    'plugin/hooks/hooks.json': settings('PreToolUse', command('python3 "${CLAUDE_PLUGIN_ROOT}/guard.py"'), 'Bash'),
    'plugin/guard.py': GUARDS['guard.py'],
  };
  const { scripts } = await measure(project({}, { sources: ['plugin/hooks/hooks.json'], ...more }, files), ...args);
  expect(scripts).toEqual({ 'plugin/guard.py': expect.objectContaining({ missed: [7] }) });
});
