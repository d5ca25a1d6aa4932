// Asks Claude Code whether the hooks of many files load, with few starts of the program.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { listing, start } from '../../test/support/claude-code.mjs';
import { Channel, STREAMING } from '../../test/support/confirm-source.mjs';
import { scratch } from '../../test/support/scratch.mjs';

const PLUGINS_PER_START = 500;
const ROUNDS_PER_START = 1000;
/** No server that a file names is started. */
const NO_SERVERS = '--strict-mcp-config';
const MANIFEST = '.claude-plugin/plugin.json';
const COMPONENTS = { 'a.md': 'A', 'a.json': { hooks: {} }, 'folder/a.md': 'A' };

const hooksOf = index => ({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: `true ${index}` }] }] } });
const chunks = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

async function within(layout, job) {
  const place = scratch(layout);
  try {
    return await job(place);
  } finally {
    place.remove();
  }
}

/** For each of the files, whether its hooks load. */
export async function ask(format, files) {
  const answers = [];
  for (const batch of chunks(files, format === 'settings' ? ROUNDS_PER_START * 3 : PLUGINS_PER_START))
    answers.push(...(await (format === 'settings' ? askOfSettings(batch) : askOfPlugins(format, batch))));
  return answers;
}

/** The same answer from a start of its own, which shows that asking in bulk changes nothing. */
export async function askAlone(format, file) {
  if (format !== 'settings') return (await askOfPlugins(format, [file]))[0];
  const files = { '.claude/settings.json': { ...hooksOf(0), ...file } };
  const { hooks } = await within({ files }, place => listing(place, [NO_SERVERS]));
  return hooks.some(({ commandText }) => commandText === 'true 0');
}

/** `get_settings` reads the files afresh each time, and leaves out one that it refuses. */
function askOfSettings(files) {
  return within({ home: { '.claude/settings.json': {} }, files: { '.claude/settings.json': {} } }, async place => {
    const sources = [
      ['projectSettings', path.join(place.project, '.claude/settings.json')],
      ['localSettings', path.join(place.project, '.claude/settings.local.json')],
      ['userSettings', path.join(place.home, '.claude/settings.json')],
    ];
    const cli = start(place, [...STREAMING, NO_SERVERS], 1);
    const closed = once(cli, 'close');
    cli.stderr.resume();
    const channel = new Channel(cli);
    const messages = channel.messages();
    async function settings() {
      channel.send({ type: 'control_request', request_id: '1', request: { subtype: 'get_settings' } });
      for (;;) {
        const { value, done } = await messages.next();
        if (done) throw new Error('Claude Code ended early.');
        if (value.type === 'control_response') return value.response.response;
      }
    }
    try {
      await settings();
      const answers = [];
      for (const round of chunks(files, sources.length)) {
        const first = answers.length;
        round.forEach((file, at) =>
          fs.writeFileSync(sources[at][1], JSON.stringify({ ...hooksOf(first + at), ...file })),
        );
        const read = (await settings()).sources;
        const commandIn = at =>
          read.find(({ source }) => source === sources[at][0])?.settings.hooks?.PreToolUse?.[0]?.hooks[0].command;
        answers.push(...round.map((_, at) => commandIn(at) === `true ${first + at}`));
      }
      return answers;
    } finally {
      cli.kill();
      await closed;
    }
  });
}

/** A folder among the user's skills that has a manifest loads as a plugin, as an installed one does. */
function askOfPlugins(format, files) {
  const home = {};
  const add = (folder, entries) => {
    for (const [name, content] of Object.entries(entries)) home[`.claude/skills/${folder}/${name}`] = content;
  };
  add('present', { [MANIFEST]: { name: 'present', version: '1.0.0' } });
  files.forEach((file, index) => {
    const [manifest, hooks] = format === 'plugin-manifest' ? [file, {}] : [{ name: 'x' }, file];
    const named = Object.entries(COMPONENTS).filter(([name]) => JSON.stringify(file).includes(name.split('/')[0]));
    add(`p${index}`, {
      ...Object.fromEntries(named),
      // Of two plugins with one name, only one loads.
      [MANIFEST]: manifest.name === 'x' ? { ...manifest, name: `p${index}` } : manifest,
      'hooks/hooks.json': { ...hooksOf(index), ...hooks },
    });
  });
  return within({ home }, async place => {
    const { hooks } = await listing(place, [NO_SERVERS]);
    const loaded = new Set(hooks.map(({ commandText }) => commandText));
    return files.map((_, index) => loaded.has(`true ${index}`));
  });
}
