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
