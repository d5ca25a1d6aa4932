import { command, settings } from './cli.mjs';
import { SETTINGS } from './rules';

const RUN = '"$CLAUDE_PROJECT_DIR"/hook';

/** Makes the layout of a project with one hook, whose script is `text`. */
const script =
  shebang =>
  (text, event = 'PreToolUse', more = {}, matcher = 'Bash') => ({
    files: {
      [SETTINGS]: settings(event, command(RUN, more), event.includes('Stop') ? undefined : matcher),
      hook: `${shebang}\n${text}\n`,
    },
    executable: ['hook'],
  });

export const sh = script('#!/bin/sh');
export const bash = script('#!/bin/bash');
export const python = script('#!/usr/bin/env python3');
export const node = script('#!/usr/bin/env node');
export const inline = (text, event = 'PreToolUse', more = {}) => settings(event, command(text, more));
export const beside = (layout, files) => ({
  files: { ...layout.files, ...files },
  executable: [...layout.executable, ...Object.keys(files)],
});

export const BASH_IN = 'input=$(cat)\ncmd=$(jq -r \'.tool_input.command // empty\' <<<"$input")\n';
export const PYTHON_IN = 'import json, sys\ndata = json.load(sys.stdin)\n';
export const NODE_IN = "const data = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n";
