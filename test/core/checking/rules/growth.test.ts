import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../../src/node/check/check-project';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { placeWith } from '../../../support/cli.mjs';
import { SETTINGS } from '../../../support/rules';

describe('hooks that share a script', () => {
  /** How often a check looks at the event or the matcher of any hook. */
  function looksAtHooks(count) {
    const hooks = Array.from({ length: count }, (_, index) => ({
      type: 'command',
      command: `sh "$CLAUDE_PROJECT_DIR/guard.sh" ${index}`,
    }));
    const place = placeWith({
      files: {
        [SETTINGS]: { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } },
        'guard.sh': 'jq -r .tool_input.comand | grep -q force && { echo No >&2; exit 2; }\nexit 0\n',
      },
    });
    const reader = new ProjectReader(thisMachine(place.env));
    const files = reader.files(place.project);
    let looks = 0;
    for (const { hook } of files.flatMap(({ sites }) => sites)) {
      for (const key of ['event', 'matcher']) {
        const value = hook[key];
        Object.defineProperty(hook, key, { get: () => (looks++, value) });
      }
    }
    const inScript = checkProject(reader, place.project, files, files).filter(
      ({ file }) => path.basename(file) === 'guard.sh',
    );
    expect(inScript.map(({ rule, hookIds }) => [rule, hookIds.length])).toEqual([['unknown-payload-field', count]]);
    return looks;
  }

  it('take four times the work when there are four times as many', () => {
    expect(looksAtHooks(200)).toBeLessThanOrEqual(4 * looksAtHooks(50));
  });
});
