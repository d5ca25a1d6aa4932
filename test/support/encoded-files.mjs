import fs from 'node:fs';
import { basename } from 'node:path';
import { ENCODINGS } from './encodings.mjs';
import { scratch } from './scratch.mjs';

const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'echo é > "$CLAUDE_PROJECT_DIR/ran.log"' }] }] };

/** Each kind of hook file, with the encodings in which Claude Code was seen to run its hook. */
const KINDS = [
  ['.claude/settings.json', JSON.stringify({ hooks }), ['UTF-8', 'UTF-8 with a mark', 'UTF-16LE']],
  [
    '.claude/skills/s/SKILL.md',
    `---\nname: s\nhooks: ${JSON.stringify(hooks)}\n---\nA skill.\n`,
    ['UTF-8', 'UTF-8 with a mark'],
  ],
  ['plugin/.claude-plugin/plugin.json', JSON.stringify({ name: 'plugin', hooks }), ['UTF-8', 'UTF-8 with a mark']],
  ['plugin/hooks/hooks.json', JSON.stringify({ hooks }), ['UTF-8']],
];

export const ENCODED_FILES = KINDS.flatMap(([file, text, loadsIn]) =>
  Object.entries(ENCODINGS).map(([encoding, encode]) => ({
    file,
    encoding,
    loads: loadsIn.includes(encoding),
    layOut() {
      const place = scratch({ files: { 'plugin/.claude-plugin/plugin.json': { name: 'plugin' }, [file]: '' } });
      fs.writeFileSync(`${place.project}/${file}`, encode(text));
      return place;
    },
  })),
);

const PLUGINS = '.claude/plugins';
const COPY = `${PLUGINS}/cache/shop/plugin/1.0.0`;
const CATALOGUE = `${PLUGINS}/marketplaces/shop/.claude-plugin/marketplace.json`;

/** A plugin as Claude Code installs it. */
const INSTALLED = {
  '.claude/settings.json': { enabledPlugins: { 'plugin@shop': true } },
  [`${COPY}/hooks/hooks.json`]: { hooks },
  [CATALOGUE]: { name: 'shop', owner: { name: 'a' }, plugins: [{ name: 'plugin', source: './plugin' }] },
  [`${PLUGINS}/known_marketplaces.json`]: {
    shop: {
      source: { source: 'github', repo: 'example/shop' },
      installLocation: `{{HOME}}/${PLUGINS}/marketplaces/shop`,
      lastUpdated: '2026-01-01T00:00:00.000Z',
    },
  },
  [`${PLUGINS}/installed_plugins.json`]: {
    version: 2,
    plugins: { 'plugin@shop': [{ scope: 'user', installPath: `{{HOME}}/${COPY}`, version: '1.0.0' }] },
  },
};

/** The files that list a plugin, with the encodings in which Claude Code was seen to load it. */
const LISTS = [
  [CATALOGUE, ['UTF-8', 'UTF-8 with a mark']],
  [`${PLUGINS}/known_marketplaces.json`, ['UTF-8']],
  [`${PLUGINS}/installed_plugins.json`, ['UTF-8']],
];

export const ENCODED_PLUGIN_LISTS = LISTS.flatMap(([file, loadsIn]) =>
  Object.entries(ENCODINGS).map(([encoding, encode]) => ({
    name: basename(file),
    encoding,
    loads: loadsIn.includes(encoding),
    layOut() {
      const place = scratch({ home: INSTALLED });
      const path = `${place.home}/${file}`;
      fs.writeFileSync(path, encode(fs.readFileSync(path, 'utf8')));
      return place;
    },
  })),
);
