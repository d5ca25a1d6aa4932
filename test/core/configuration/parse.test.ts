import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseFrontmatter } from '../../../src/core/configuration/parse-frontmatter';
import { parseJson } from '../../../src/core/configuration/parse-json';
import { nearestNode } from '../../../src/core/configuration/tree';
import { projectSettings } from '../../support/hook-files';

it('accepts exactly what JSON.parse accepts, with the same value', () => {
  const damage = fc.constantFrom('', ',', '"', '}', ']', '{', ':', '//', '\t', '\u00a0', '0', '-', '.', '\\');
  const property = fc.property(fc.json(), fc.nat(), fc.nat(1), damage, (json, at, cut, piece) => {
    const text = json.slice(0, at % json.length) + piece + json.slice((at % json.length) + cut);
    const { root, problems } = parseJson(text);
    let value;
    try {
      value = text.replace(/\t/, '') === '' ? undefined : JSON.parse(text);
    } catch {
      expect(problems).not.toEqual([]);
      return;
    }
    expect(problems).toEqual([]);
    expect(JSON.stringify(root?.value)).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it('reads any JSON as a settings file without throwing', () => {
  const key = fc.constantFrom(
    'hooks',
    'PreToolUse',
    'Stop',
    'type',
    'command',
    'matcher',
    '__proto__',
    'env',
    'permissions',
  );
  const property = fc.property(
    fc.object({ key, maxDepth: 6, values: [fc.constantFrom('command', null, 1, true)] }),
    value => {
      const { sites, ignored } = projectSettings(value);
      expect(sites.every(({ hook }) => hook.dropped || (hook.handler && !ignored))).toBe(true);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 500 });
});

it.for(['  ', '\t'])('places YAML values indented with %j', indent => {
  const text = `---\r\ndescription: é: b\r\nhooks:\r\n${indent}Stop:\r\n${indent.repeat(2)}- matcher: Bash\r\n${indent.repeat(3)}hooks: []\r\n---\r\n`;
  const { start, end } = nearestNode(parseFrontmatter(text).root, ['hooks', 'Stop', 0, 'matcher']);
  expect(text.slice(start, end)).toBe('Bash');
});

it.for([
  ['deep nesting', `hooks: ${'['.repeat(5000)}${']'.repeat(5000)}`],
  ['an alias of itself', 'hooks: &a [*a]'],
  [
    'aliases that multiply',
    Array.from({ length: 30 }, (_, n) => `k${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 1}]\n`).join('') +
      'hooks: {}',
  ],
])('refuses YAML with %s', ([, yaml]) => {
  expect(parseFrontmatter(`---\n${yaml}\n---\n`).problems).toMatchObject([{ kind: 'unreadable' }]);
});

it('reads a YAML alias as the last anchor of its name before it', () => {
  const yaml = 'a: &x one\nb: *x\nc: &x [two]\nd: &y {e: *x}\nhooks: *y\nf: &x three';
  expect(parseFrontmatter(`---\n${yaml}\n---\n`).root.value).toMatchObject({ b: 'one', hooks: { e: ['two'] } });
});
