import { expect, it, onTestFinished } from 'vitest';
import { LINE_ENDS } from '../support/line-ends.mjs';
import { applyFix, checkPlace } from '../support/rules';

it.for(LINE_ENDS)('$kind with $ends is read, or the cause is named and mended', ({ loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  if (!loads) {
    const { findings } = checkPlace(place);
    expect(findings).toMatchObject([{ rule: 'frontmatter-fence', message: expect.stringContaining('(CR)') }]);
    applyFix(place, findings[0]);
  }
  const { files, findings } = checkPlace(place);
  const hooks = files.flatMap(({ sites }) => sites.map(({ hook }) => [hook.written.command, hook.dropped]));
  expect([hooks, findings]).toEqual([[['touch "$CLAUDE_PROJECT_DIR/ran.log"', undefined]], []]);
});
