import path from 'node:path';
import { expect, it } from 'vitest';
import { payloadFieldsAt } from '../../../../src/core/editing/language/payload-completion';
import { diskFacts } from '../../../../src/node/check/disk-facts';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { placeWith } from '../../../support/cli.mjs';
import { bash, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';

function offeredIn(layout) {
  const { project, env } = placeWith(layout);
  const reader = new ProjectReader(thisMachine(env));
  const hooks = reader.files(project).flatMap(({ sites }) => sites.map(({ hook }) => hook));
  const written = layout.files.hook;
  const script = { path: path.join(project, 'hook'), text: written.replace('▮', ''), offset: written.indexOf('▮') };
  return payloadFieldsAt(script, hooks, { project, home: env.HOME }, diskFacts(reader)).map(({ name }) => name);
}

it.for([
  ['jq', bash("jq -r '.tool_▮'"), 'tool_name'],
  ["jq, in the matcher's tool", bash("jq -r '.tool_input.▮'"), 'command'],
  [
    'a Python variable',
    python(`${PYTHON_IN}args = data["tool_input"]\nargs.get("▮")`, 'PreToolUse', {}, 'Edit'),
    'old_string',
  ],
  ['a JavaScript property', node(`${NODE_IN}if (data.▮) {}`, 'Stop'), 'stop_hook_active'],
  ['destructuring', node(`${NODE_IN}const { cw▮ } = data;`), 'cwd'],
])('completes %s', ([, layout, field]) => expect(offeredIn(layout)).toContain(field));

it.for([
  ['another file', bash("jq '.▮' package.json")],
  ['another dictionary', python(`${PYTHON_IN}options = {}\noptions.get("▮")`)],
  ['a method', python(`${PYTHON_IN}data.▮`)],
])('offers nothing for %s', ([, layout]) => expect(offeredIn(layout)).toEqual([]));
