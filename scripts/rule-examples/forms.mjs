// The forms of an example. Each gives `where` it stands, its `language`, and a `wrong` and a `right` side.
// A side has the `text` that docs/rules.md shows, and the `layout` of a project that holds it, for the tests.

export const SETTINGS = '.claude/settings.json';
export const PLUGIN_HOOKS = 'my-plugin/hooks/hooks.json';
export const IN_PLUGIN = { 'my-plugin/.claude-plugin/plugin.json': '{ "name": "my-plugin" }' };
export const CONFIG = '.claude/hookwright/config.json';

export const run = command => `{ "type": "command", "command": ${JSON.stringify(command)} }`;
export const hooksOn = (event, groups) => `{ "hooks": { "${event}": [${groups}] } }`;

/** `on` is an event, and may go on with a matcher: "PreToolUse Bash". */
function settingsWith(on, handler) {
  const [event, matcher] = on.split(' ');
  return hooksOn(event, `{ ${matcher ? `"matcher": "${matcher}", ` : ''}"hooks": [${handler}] }`);
}

const named = on => on.replace(/^\S+/, '`$&`').replace(/ (.+)/, ' with the matcher `$1`');

/**
 * A side is a text, or `{ text, note, path, saved, files, home, runBit }`: the note says what the text cannot show, and
 * `saved` makes the file's content of the text. `files` and `home` hold whatever else it needs.
 */
function example(where, language, filesOf, sides, { files, platforms } = {}) {
  const [wrong, right] = sides.map(given => {
    const side = typeof given === 'string' ? { text: given } : given;
    const own = filesOf(side.saved?.(side.text) ?? side.text, side.path);
    const all = { ...files, ...(platforms && { [CONFIG]: { version: 1, platforms } }), ...own, ...side.files };
    const executable = side.runBit === false ? [] : Object.keys(all);
    return { text: side.text, note: side.note, layout: { files: all, home: side.home, executable } };
  });
  const team = platforms ? `, with \`${JSON.stringify({ platforms }).slice(1, -1).replace(/[:,]/g, '$& ')}\`` : '';
  return { where: where + team, language, wrong, right };
}

export const file = (path, wrong, right, more) =>
  example(
    `in \`${path}\``,
    path.endsWith('.md') ? 'yaml' : 'json',
    (text, other = path) => ({ [other]: text }),
    [wrong, right],
    more,
  );

export const group = (event, wrong, right, more) =>
  example(`under \`${event}\``, 'json', text => ({ [SETTINGS]: hooksOn(event, text) }), [wrong, right], more);

export const handler = (on, wrong, right, more) =>
  example(`on ${named(on)}`, 'json', text => ({ [SETTINGS]: settingsWith(on, text) }), [wrong, right], more);

/** Shows one field of a handler, or its matcher. */
function field(on, name, settingsOf, values, more) {
  const sides = values.map(value => `"${name}": ${JSON.stringify(value)}`);
  return example(`on ${named(on)}`, 'json', text => ({ [SETTINGS]: settingsOf(text) }), sides, more);
}

export const matcher = (event, wrong, right, more) =>
  field(event, 'matcher', text => hooksOn(event, `{ ${text}, "hooks": [${run('log')}] }`), [wrong, right], more);

export const condition = (on, wrong, right) =>
  field(on, 'if', text => settingsWith(on, `{ "type": "command", "command": "log", ${text} }`), [wrong, right]);

export const command = (on, wrong, right, more) =>
  example(
    `as the command of a hook on ${named(on)}`,
    'sh',
    text => ({ [SETTINGS]: settingsWith(on, run(text)) }),
    [wrong, right],
    more,
  );

const script = (language, start) => (on, wrong, right, more) =>
  example(
    `in a ${language} script on ${named(on)}`,
    language.toLowerCase(),
    text => ({
      [SETTINGS]: settingsWith(on, run('"${CLAUDE_PROJECT_DIR}"/hook')),
      hook: `${text.startsWith('#!') ? '' : start}${text}\n`,
    }),
    [wrong, right],
    more,
  );

export const bash = script('Bash', '#!/bin/bash\n');
export const sh = script('shell', '#!/bin/sh\n');
export const python = script('Python', '#!/usr/bin/env python3\nimport json, sys\n');
