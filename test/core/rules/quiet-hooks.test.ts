import fc from 'fast-check';
import { expect, it } from 'vitest';
import { QuietHooks } from '../../../src/core/rules/quiet-hooks';
import { checkProject } from '../../../src/node/check/check-project';
import { diskFacts } from '../../../src/node/check/disk-facts';
import { ProjectReader } from '../../../src/node/files/project-reader';
import { thisMachine } from '../../../src/node/machine';
import { command, placeWith } from '../../support/cli.mjs';

it('finds after each edit what a fresh check finds', () => {
  const place = placeWith({ files: { 'a.sh': '#!/bin/sh\njq .tool_input\nexit 2\n' }, executable: ['a.sh'] });
  const commands = ['true', '"$CLAUDE_PROJECT_DIR"/a.sh', './a.sh', 'echo $TOOL_NAME', 'grep -q a && exit 1', "echo '"];
  const handler = fc
    .tuple(fc.constantFrom(...commands), fc.constantFrom({}, { async: true }, { timeout: 5000 }))
    .map(([text, more]) => command(text, more));
  const groups = fc.array(handler, { maxLength: 3 }).map(hooks => [{ hooks }]);
  const edits = fc.record({
    hooks: fc.record({ PreToolUse: groups, Stop: groups }),
    env: fc.constantFrom({}, {}, { TOOL_NAME: 'x' }),
  });

  let text;
  const reader = new ProjectReader(thisMachine(place.env), path =>
    path.endsWith('project/.claude/settings.json') ? text : undefined,
  );
  const [facts, quiet] = [diskFacts(reader), new QuietHooks()];
  for (const edit of fc.sample(edits, { seed: 11, numRuns: 400 })) {
    text = JSON.stringify(edit);
    const files = reader.files(place.project);
    expect(checkProject(reader, place.project, files, files, facts, quiet)).toEqual(
      checkProject(reader, place.project, files, files),
    );
  }
});
