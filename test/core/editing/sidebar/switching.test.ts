import fc from 'fast-check';
import { expect, it } from 'vitest';
import { switchAllOutcome } from '../../../../src/core/editing/sidebar/switch-all';
import { command, settings } from '../../../support/cli.mjs';
import { inClaude, LOCAL, OFF, SETTINGS, sidebarOf, SKILL, USER } from '../../../support/sidebar-project';

const some = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });
const oneOf = fc.constantFrom;

/** A JSON list in which every gap is different. */
const bracketed = (item, maxLength) =>
  fc
    .tuple(
      some(fc.tuple(oneOf(', ', ',', ' ,\n\t', ',\n\n    '), item), maxLength),
      oneOf('', ' ', '\n  '),
      oneOf('', '\n'),
    )
    .map(
      ([items, open, close]) => `[${open}${items.map(([gap, text], at) => (at ? gap : '') + text).join('')}${close}]`,
    );
const jsonHandler = oneOf(
  '{ "type": "command", "command": "a" }',
  '{"command":"\\u00e9\\/b","type":"command","timeout":5.0}',
  '{\n    "type": "command",\n    "command": "c", "n": 1234567890123456789\n  }',
);
const jsonGroup = fc
  .tuple(
    oneOf('{', '{ "matcher": "Bash", ', '{\n"matcher":"Edit",\n'),
    bracketed(jsonHandler),
    oneOf('}', ', "description": "d" }'),
  )
  .map(([head, list, tail]) => `${head}"hooks": ${list}${tail}`);
const jsonFile = fc
  .tuple(bracketed(jsonGroup), bracketed(jsonGroup, 1))
  .map(([first, second]) => [
    SETTINGS,
    `{\n  "hooks": {"PreToolUse": ${first},\n "Stop":${second} }, "model": "é"\n}\n`,
  ]);

const indented = (text, by) => text.replace(/^(?=.)/gm, by);
const blockList = (item, maxLength) =>
  fc
    .tuple(
      some(fc.tuple(oneOf('', '', '# above - it\n'), item, oneOf('', '', '\n', '  # below\n')), maxLength),
      oneOf('', '  '),
    )
    .map(([items, by]) => indented(items.map(parts => parts.join('')).join(''), by));
const yamlHandler = oneOf(
  "- type: command # why\n  command: 'a'\n",
  '- type: "command"\n  command: >\n    folded\n    text\n',
  '- type: command\n  command: |+\n    kept\n\n',
  '- { type: command, command: b } # flow\n',
  '- # a - b\n  command: |-\n    c\n  type: command\n',
);
const yamlHandlers = fc.oneof(
  { weight: 3, arbitrary: blockList(yamlHandler).map(list => `hooks: # list\n${list}`) },
  {
    weight: 1,
    arbitrary: some(oneOf('{type: command, command: d}', "{ type: command, command: 'e' }")).map(
      items => `hooks: [ ${items.join(',  ')} ]\n`,
    ),
  },
);
const yamlGroup = fc
  .tuple(oneOf('', 'matcher: "Bash" # shell\n', 'matcher: Edit\n'), yamlHandlers, oneOf('', 'description: d\n'))
  .map(parts => `- ${indented(parts.join(''), '  ').slice(2)}`);
const yamlFile = fc
  .tuple(blockList(yamlGroup), blockList(yamlGroup, 1), oneOf('', 'model: x\n'))
  .map(([first, second, last]) => [
    SKILL,
    `---\nname: s\nhooks:\n${indented(`PreToolUse:  # tools\n${first}Stop:\n${second}`, '  ')}${last}---\n# Body\n`,
  ]);

it.for([
  ['JSON', jsonFile],
  ['frontmatter', yamlFile],
])('gives %s back byte for byte after any order of off and on, and moves no row', ([, anyFile]) => {
  const picks = fc.array(fc.nat(), { minLength: 4, maxLength: 12 });
  const property = fc.property(anyFile, oneOf('\n', '\r\n'), picks, fc.nat(), ([path, lines], eol, switches, order) => {
    const text = lines.replaceAll('\n', eol);
    const list = sidebarOf({ [path]: text });
    const keys = list.rows().map(({ key }) => key);
    const off = new Set();
    const flip = index => {
      list.flip(list.rows()[index]);
      if (!off.delete(index)) off.add(index);
      expect(list.rows().map(row => [row.key, row.off])).toEqual(keys.map((key, at) => [key, off.has(at)]));
    };
    for (const pick of switches) flip(pick % keys.length);
    while (off.size > 0) flip([...off][order % off.size]);
    expect(list.texts[path]).toBe(text);
    expect(JSON.parse(list.texts[OFF])).toEqual({ version: 1, hooks: {} });
  });
  fc.assert(property, { seed: 4, numRuns: 20 });
});

const skill = `---
name: s
hooks:
  Stop:
    - hooks:
        # About a
        - type: command # quick
          command: 'a'
        # About b
        - type: command
          command: "b"
---
Body
`;

it('takes the comment above a hook with it, and gives it back to a file that changed meanwhile', () => {
  const list = sidebarOf({ [SKILL]: skill });
  list.toggle('a');
  expect(list.texts[SKILL]).not.toContain('About a');
  const changed = text =>
    text.replace('name: s', 'name: t\nmodel: x').replace('"b"', 'c').replace(/^ {4}/gm, '  ').replaceAll('\n', '\r\n');
  list.texts[SKILL] = changed(list.texts[SKILL]);
  list.toggle('a');
  expect(list.texts[SKILL]).toBe(changed(skill));
});

it('writes the hook that the list shows, whatever text the store keeps for it', () => {
  const list = sidebarOf({ [SKILL]: skill });
  list.toggle('a');
  list.texts[OFF] = list.texts[OFF].replace("command: 'a'", 'command: other');
  list.toggle('a');
  expect(list.rows().map(({ handler }) => handler.command)).toEqual(['a', 'b']);
});

it.for(['ac', 'ca'])('reads positions that count only what was in the file, switched on as %s', order => {
  const entry = (name, handler) => ({
    hooks: [command(name)],
    switchedOffFrom: { file: 'settings.json', group: 0, handler, lookalikes: 0 },
  });
  const list = sidebarOf({
    [SETTINGS]: JSON.stringify(settings('Stop', [command('b'), command('d')])),
    [OFF]: JSON.stringify({ version: 1, hooks: { Stop: [entry('a', 0), entry('c', 1)] } }),
  });
  list.toggle(...order);
  expect(list.texts[SETTINGS]).toBe(
    JSON.stringify(
      settings(
        'Stop',
        [...'abcd'].map(name => command(name)),
      ),
    ),
  );
});

it("keeps an agent's Stop hook under SubagentStop while it is off", () => {
  const list = sidebarOf({ [inClaude('agents/r.md')]: skill });
  list.toggle('a');
  expect(list.rows().map(row => row.listedUnder)).toEqual(['SubagentStop', 'SubagentStop']);
});

it('names the skill of a hook that is off, and offers a place once the skill is renamed', () => {
  const list = sidebarOf({ [SKILL]: skill });
  list.toggle('a', 'b');
  expect(list.row('a').source).toBe('Skill s');
  const renamed = inClaude('skills/t/SKILL.md');
  list.texts[renamed] = list.texts[SKILL];
  delete list.texts[SKILL];
  const { id, source, homes } = list.row('b');
  expect([source, homes.map(({ file }) => file)]).toEqual(['skills/s/SKILL.md', [renamed, SETTINGS]]);
  expect(() => list.edit({ kind: 'switchOn', id, file: USER })).toThrow(/cannot take/);
  list.edit({ kind: 'switchOn', id, file: renamed });
  list.toggle('a');
  expect(list.texts[renamed]).toBe(skill);
});

it.for(['{ "disableAllHooks": false, "model": "x" }', '{\n\t"model": "x"\n}\n'])('Switch All gives back %j', text => {
  const list = sidebarOf({ [LOCAL]: text });
  for (const on of [true, true, false, false]) {
    list.edit({ kind: 'disableAll', file: LOCAL, on });
    expect(!!JSON.parse(list.texts[LOCAL]).disableAllHooks).toBe(on);
  }
  expect(list.texts[LOCAL]).toBe(text);
});

const [YES, NO] = [true, false].map(disableAllHooks => JSON.stringify({ disableAllHooks }));
const MANAGED = '/no/managed/managed-settings.json';
it.for([
  [{}, true, /^Hooks are off\.$/],
  [{ [LOCAL]: NO }, true, /still run.*false in the Local settings/],
  [{ [SETTINGS]: NO }, true, /^Hooks are off\.$/],
  [{ [USER]: '{"hooks":{"PreToolUse":1}}' }, true, /still run.*ignores settings.json/],
  [{ [MANAGED]: JSON.stringify(settings('Stop', command('a'))) }, true, /managed ones, which still run/],
  [{ [USER]: YES }, false, /^Hooks are on\.$/],
  [{ [USER]: YES, [SETTINGS]: YES }, false, /still off.*Project settings/],
  [{ [USER]: YES, [MANAGED]: '{"allowManagedHooksOnly":true}' }, false, /only managed hooks/],
])("says what Switch All in the user's settings comes to, with %j", ([texts, disable, words]) => {
  expect(switchAllOutcome(sidebarOf(texts).files(), USER, disable)).toMatch(words);
});
