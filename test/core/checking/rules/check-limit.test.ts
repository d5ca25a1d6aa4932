import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { MOST_WORK_FOR_A_CHECK, TOO_COMPLEX } from '../../../../src/core/checking/code/meter';
import { Readings } from '../../../../src/core/checking/code/readings';
import { TOO_MANY_PARTS } from '../../../../src/core/configuration/problem';
import { onePerCause } from '../../../../src/core/checking/rules/one-per-cause';
import { diskFacts } from '../../../../src/node/check/disk-facts';
import { checkSnapshot } from '../../../../src/node/check/fix-project';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { placeWith } from '../../../support/cli.mjs';
import { SETTINGS, testRule } from '../../../support/rules';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nested = (count, open, close) => `${open.repeat(count)}1${close.repeat(count)}`;
const RUNNERS = { sh: 'bash', py: 'python3', js: 'node' };
const running = (script, arg = '') => ({
  type: 'command',
  command: `${RUNNERS[script.split('.')[1]]} "$CLAUDE_PROJECT_DIR/${script}" ${arg}`,
});
const settings = (hooks, matcher = 'Bash') => ({ hooks: { PreToolUse: [{ matcher, hooks }] } });
const withScript = (name, text) => ({ [SETTINGS]: settings([running(name)]), [name]: text });
const quiet = { type: 'command', command: 'true' };

function check(files) {
  const place = placeWith({ files });
  const reader = new ProjectReader(thisMachine(place.env));
  const { findings: places, unread } = checkSnapshot(reader, { project: place.project });
  const findings = onePerCause(places);
  return {
    place,
    reader,
    places,
    findings,
    limits: findings.filter(({ rule }) => rule === 'check-limit').map(({ message }) => message),
    unread: unread.map(({ script, why }) => [path.relative(place.project, script), why]),
  };
}

testRule('check-limit', {
  fires: {
    'code that is nested too deeply': { given: { files: withScript('a.js', nested(2000, '[', ']')) }, at: '"type"' },
  },
  quiet: {
    'ordinary nesting': { files: withScript('a.sh', `echo ${nested(10, '"$(echo ', ')"')} >&2`) },
    'many quoted substitutions': { files: withScript('a.sh', 'a="$(basename "$b")"\n'.repeat(100)) },
    'many substitutions that hold a case': {
      files: withScript('a.sh', 'a=$(case $1 in b) echo "(";; esac) # $(\n'.repeat(100)),
    },
  },
});

describe('one script', () => {
  it.for([
    ['a.js', 'ambiguous brackets', nested(10_000, '(a=(', '))')],
    ['a.js', 'many shallower ones', `${nested(100, '(a=(', '))')};\n`.repeat(400)],
    ['a.js', 'comments that never end', '/*'.repeat(100_000)],
    ['a.js', 'regexes that never end', '/['.repeat(100_000)],
    ['a.py', 'ambiguous brackets', nested(10_000, '(a=(', '))')],
    ['a.sh', 'substitutions', nested(20_000, '$(', ')')],
    ['a.sh', 'defaults', nested(10_000, '${a:-', '}')],
    ['a.sh', 'here-documents on one line', 'cat <<E '.repeat(30_000)],
    ['a.sh', 'valid groups, deeper than the parser goes', nested(500, '{ ', '; }')],
  ])('is named, and not called broken, when %s is made of %s', ([name, , text]) => {
    const { findings, unread } = check(withScript(name, text));
    expect(findings.map(({ rule }) => rule)).toEqual(['check-limit']);
    expect(unread).toEqual([[name, TOO_COMPLEX]]);
  });

  const keys = value => times(40, index => `"k${index}": ${value}`).join(',');
  it.for([
    ['a.sh', 'a folder that gets ever deeper', 'cd aaaaaaaa\n'.repeat(10_000)],
    ['a.js', 'an object that is copied again and again', times(6000, index => `o={...o,k${index}:1}`).join('\n')],
    [
      'a.py',
      'an object that holds another many times',
      `import json\no = {}\n${`o = {${keys('o')}}\n`.repeat(5)}print(json.dumps(o))`,
    ],
  ])('is given up when %s has %s', ([name, , text]) => {
    expect(check(withScript(name, text)).unread).toEqual([[name, 'following it is too much work for one hook']]);
  });
});

describe('a whole project', () => {
  it('stops amid 200 hooks on one long script, says so, and still reads the hook after them', () => {
    const guard = index => `if echo "$c" | grep -q w${index}; then echo "no ${index}" >&2; exit 2; fi\n`;
    const { place, reader, findings, limits, unread } = check({
      [SETTINGS]: settings([...times(200, index => running('long.sh', index)), running('last.sh')]),
      'long.sh': `c=$(jq -r .tool_input.command)\n${times(900, guard).join('')}`,
      'last.sh': 'jq -r .tool_input.comand >&2',
    });
    expect(unread).toEqual([['long.sh', 'the project has more hook code than one check reads']]);
    expect(findings.map(({ rule }) => rule)).toEqual(['check-limit', 'unknown-payload-field']);

    // These come from the cache, and must end at the same hook.
    const files = reader.files(place.project);
    const readings = new Readings(files, place, diskFacts(reader));
    const all = files.flatMap(({ sites }) => sites.map(({ hook }) => readings.find(hook)));
    expect(all.reduce((sum, { meter }) => sum + meter.tracing, 0)).toBeLessThan(1.05 * MOST_WORK_FOR_A_CHECK);
    const others = all.filter(({ overLimit }) => overLimit).length - 1;
    expect(limits).toEqual([expect.stringContaining(`The same goes for ${others} other places.`)]);
  }, 120_000);

  it('names a file with too many hooks, and checks the others', () => {
    const { findings, unread } = check({
      [SETTINGS]: settings(times(16_000, () => quiet)),
      '.claude/settings.local.json': settings([quiet], 'bash'),
    });
    expect(unread).toEqual([[SETTINGS, 'the project has more hooks than one check reads']]);
    expect(findings.map(({ rule }) => rule)).toEqual(['check-limit', 'matcher-case']);
  });
});

describe('one hook file', () => {
  const long = 'Bash(a)|'.repeat(2000);
  it.for([
    ['matcher', settings([quiet], long)],
    ['if', settings([{ ...quiet, if: long }])],
    ['header', settings([{ type: 'http', url: 'http://localhost/', headers: { a: long } }])],
  ])('is named when it has a huge %s', ([, given]) => {
    expect(check({ [SETTINGS]: given }).unread).toEqual([[SETTINGS, expect.stringContaining('10,000 characters')]]);
  });

  const SKILL = '.claude/skills/a/SKILL.md';
  it.for([
    ['values', SETTINGS, `{"hooks": {"Stop": [${'1,'.repeat(200_000)}1]}}`],
    ['comments', SETTINGS, `{${'//\n'.repeat(200_000)}}`],
    ['YAML tokens', SKILL, `---\nhooks: {}\n${']'.repeat(200_000)}\n---\n`],
    ['aliases of a long text', SKILL, `---\na: &a ${'a'.repeat(50_000)}\nhooks: [${'*a,'.repeat(500)}]\n---\n`],
  ])('is refused when it has too many %s', ([, name, text]) => {
    expect(check({ [name]: text }).findings).toMatchObject([
      { rule: 'unreadable-file', message: expect.stringContaining(TOO_MANY_PARTS) },
    ]);
  });

  it('gets at most 5,000 findings of one rule, and says so', () => {
    const { places, limits } = check({ [SETTINGS]: `{"hooks": {${'"Stop": [],'.repeat(6000)}"Stop": []}}` });
    expect(places.filter(({ rule }) => rule === 'repeated-key')).toHaveLength(5000);
    expect(limits).toEqual([expect.stringContaining('repeated-key finds too much')]);
  });

  it('has only a few of its matchers tried that backtrack', () => {
    const PreToolUse = times(50, index => ({ matcher: `(.*)*(.*)*x${index}`, hooks: [quiet] }));
    expect(check({ [SETTINGS]: { hooks: { PreToolUse } } }).limits).toEqual([
      expect.stringContaining('matchers take too long'),
    ]);
  });
});
