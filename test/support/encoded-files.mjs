import fs from 'node:fs';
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

/** Whether an enabled plugin loads, by the encoding of its marketplace's file. */
export const ENCODED_MARKETPLACES = Object.entries(ENCODINGS).map(([encoding, encode]) => ({
  encoding,
  loads: encoding.startsWith('UTF-8'),
  layOut() {
    const file = 'shop/.claude-plugin/marketplace.json';
    const source = { source: 'directory', path: '{{HOME}}/shop' };
    const known = { shop: { source, installLocation: source.path, lastUpdated: '2026-01-01T00:00:00.000Z' } };
    const home = {
      '.claude/settings.json': { enabledPlugins: { 'plugin@shop': true } },
      '.claude/plugins/known_marketplaces.json': known,
      'shop/plugin/hooks/hooks.json': { hooks },
      [file]: '',
    };
    const place = scratch({ home });
    const marketplace = { name: 'shop', owner: { name: 'a' }, plugins: [{ name: 'plugin', source: './plugin' }] };
    fs.writeFileSync(`${place.home}/${file}`, encode(JSON.stringify(marketplace)));
    return place;
  },
}));
