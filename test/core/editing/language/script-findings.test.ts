import { expect, it } from 'vitest';
import { findingsAtHooks } from '../../../../src/core/editing/language/script-findings';
import { command } from '../../../support/cli.mjs';
import { PLACES, PROJECT, projectSettings } from '../../../support/hook-files';

it("repeats a script's finding on each hook that runs it, and on no other", () => {
  const run = name => ({ hooks: [command(`sh $CLAUDE_PROJECT_DIR/${name}`)] });
  const file = projectSettings(JSON.stringify({ hooks: { Stop: [run('a.sh'), run('b.sh'), run('a.sh -v')] } }));
  const [first, , last] = file.sites.map(({ hook }) => hook.id);
  const finding = { file: `${PROJECT}/a.sh`, start: { line: 4 }, message: 'It exits 1.', hookIds: [first, last] };
  const atHooks = findingsAtHooks([file], [finding], PLACES);
  expect(atHooks.map(({ span, message }) => [file.text.slice(span.start, span.end), message])).toEqual(
    Array(2).fill(['$CLAUDE_PROJECT_DIR/a.sh', 'a.sh, line 4: It exits 1.']),
  );
});
