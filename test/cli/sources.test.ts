import { join } from 'node:path';
import { expect, it } from 'vitest';
import { overviewOf } from '../../src/core/editing/sidebar/overview';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const MARKETPLACE = 'm/.claude-plugin/marketplace.json';
const { hooks } = settings('PreToolUse', command('exit 2'), 'bash');
const withEntries = () =>
  placeWith({
    home: {
      [MARKETPLACE]: { name: 'shop', plugins: ['a', 'b'].map(name => ({ name, source: `./${name}`, hooks })) },
      '.claude/settings.json': {
        enabledPlugins: { 'a@shop': true, 'b@shop': true },
        extraKnownMarketplaces: { shop: { source: { source: 'directory', path: '{{HOME}}/m' } } },
      },
    },
  });

it("shows each of a marketplace's entries as locked, and watches the file", () => {
  const place = withEntries();
  const consulted = [];
  const reader = new ProjectReader(thisMachine(place.env), undefined, path => consulted.push(path));
  const { rows, destinations } = overviewOf(reader.files(place.project, { everything: true }), [], place);
  expect(rows.map(({ source, locked }) => [source, !!locked])).toEqual([
    ['Plugin a', true],
    ['Plugin b', true],
  ]);
  expect(rows[0].id).not.toBe(rows[1].id);
  expect(destinations.map(({ file }) => file)).not.toContain(join(place.home, MARKETPLACE));
  expect(consulted).toContain(join(place.home, MARKETPLACE));
});

it("checks a marketplace's entries, and never fixes them", async () => {
  const place = withEntries();
  const file = join(place.home, MARKETPLACE);
  const before = place.read(file);
  const { json } = await hookwright(place, ['check', file, '--fix', '--json']);
  expect(json.findings.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('Bash')));
  expect(place.read(file)).toBe(before);
});

it('saves and passes a case in a project that was opened through a link', async () => {
  const inProject = command('grep -q "file_path.:.$CLAUDE_PROJECT_DIR/" && exit 2');
  const place = placeWith({
    files: { '.claude/settings.local.json': settings('PreToolUse', inProject) },
    links: { '../alias': 'project' },
    openedAs: '../alias',
  });
  const stdin = JSON.stringify({ tool_name: 'Write', tool_input: { file_path: 'a', content: '' } });
  const run = await hookwright(
    place,
    ['run', 'PreToolUse', '-C', place.project, '--input', '-', '--save-case', 'a', '--expect', 'block', '--json'],
    { stdin },
  );
  expect(run.json.blocked).toBe(true);
  expect(place.read('.claude/hookwright/cases/PreToolUse.json')).not.toContain(place.root);
  expect((await hookwright(place, ['test', '-C', place.project])).code).toBe(0);
});
