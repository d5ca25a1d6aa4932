import { howToBlock } from '../../../configuration/advice';
import { codeOf } from '../hook-code';
import type { Rule } from '../rule';

export const ignoredExit2: Rule = {
  id: 'ignored-exit-2',
  severity: 'warning',
  description: 'A `PermissionRequest` hook that refuses with exit 2. That event takes only a JSON answer.',
  check: context =>
    codeOf(context)
      .filter(
        ({ event, dedicated, reading }) => event.outputs?.decision && dedicated && !reading.live.includes('behavior'),
      )
      .flatMap(code =>
        code.reading.exits
          .filter(exit => exit.code === 2 && exit.final)
          .map(exit =>
            code.hit(
              exit.at,
              `${code.event.name} ignores exit 2, so ${code.event.guard?.allowed}. ${howToBlock(code.event)}`,
            ),
          ),
      ),
};
