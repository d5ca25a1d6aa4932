import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import manifest from '../package.json';

const { commands, views, menus, keybindings, walkthroughs, jsonValidation, configuration } = manifest.contributes;
const sourceIn = folder =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter(name => /\.tsx?$/.test(name))
    .map(name => fs.readFileSync(`${folder}/${name}`, 'utf8'))
    .join('\n');
const source = sourceIn('src');
const all = (pattern, text = source) => [...new Set(Array.from(text.matchAll(pattern), match => match[1]))].sort();
const commandIds = commands.map(({ command }) => command).sort();
const viewIds = Object.values(views).flatMap(list => list.map(({ id }) => id));

it('declares exactly the commands that the source registers', () => {
  const onRow = /const onRow[^]*?\n {2}};/.exec(source)[0];
  const rowCommands = all(/^ {4}(\w+): /gm, onRow).map(name => `hookwright.row.${name}`);
  const handlers = all(/registerCommands\(services, {(\n[^]*?)\n {2}}\);/g).join('');
  expect([...all(/^ {4}'(hookwright\.\w+)': /gm, handlers), ...rowCommands].sort()).toEqual(commandIds);
});

it('declares exactly the views and the settings that the source uses', () => {
  expect(all(/registerWebviewViewProvider\(\s*'([\w.]+)'/g)).toEqual(viewIds.toSorted());
  expect(all(/getConfiguration\('hookwright'\)\.get<\w+>\('(\w+)'/g).map(name => `hookwright.${name}`)).toEqual(
    Object.keys(configuration.properties),
  );
});

it('refers only to commands that exist', () => {
  const inManifest = all(/(?:"command":"|[cC]ommand:)([\w.]+)/g, JSON.stringify([menus, keybindings, walkthroughs]));
  const inSource = all(/(?:executeCommand\(|command: )\s*'(hookwright\.[\w.]+)'/g);
  const known = [...commandIds, ...viewIds.map(id => `${id}.focus`)];
  expect([...inManifest, ...inSource].filter(id => !known.includes(id))).toEqual([]);
});

it('packages every file that it names, the licences, and no source, test or map', () => {
  const files = execFileSync('node_modules/.bin/vsce', ['ls', '--no-dependencies'], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  })
    .trim()
    .split('\n');
  const named = [
    manifest.main,
    manifest.bin.hookwright,
    manifest.icon,
    ...jsonValidation.map(({ url }) => url),
    ...walkthroughs[0].steps.map(({ media }) => media.markdown),
  ];
  expect(files).toEqual(
    expect.arrayContaining([...named.map(file => file.replace('./', '')), 'dist/THIRD-PARTY-LICENSES.txt']),
  );
  expect(files.filter(file => /\.(tsx?|map)$|^(src|test|bench|scripts|node_modules)\//.test(file))).toEqual([]);
  expect(all(/^(\S+) \d[\d.]+ \(/gm, fs.readFileSync('dist/THIRD-PARTY-LICENSES.txt', 'utf8'))).toEqual(
    expect.arrayContaining(['@vscode/codicons', 'jsonc-parser', 'preact', 'unbash', 'vscode-languageclient', 'yaml']),
  );
});
