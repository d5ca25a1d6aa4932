import { invocationsOf, spanAt } from '../../../configuration/commands/invocations';
import { eventNamed, isToolEvent } from '../../../spec/events';
import { eachHook, type Rule } from '../rule';

export const npxOnEveryCall: Rule = {
  id: 'npx-on-every-call',
  severity: 'hint',
  description:
    '`npx -y`, or `npx` with `@latest`, in a hook on tool calls. It may ask the registry and download the package while Claude waits, and it runs whichever version it gets.',
  check: eachHook((site, { file, project, facts }) => {
    const event = eventNamed(site.hook.event);
    if (!event || !isToolEvent(event) || site.hook.written.async) return [];
    return invocationsOf(site.hook, { project, home: facts.home })
      .filter(
        ({ program, args }) =>
          program.value === 'npx' && args.slice(0, 2).some(({ text }) => /^(-y|--yes)$|@latest$/.test(text)),
      )
      .map(({ program }) => ({
        span: spanAt(file, site, program.at),
        message:
          'npx may go to the network on every matching tool call, while Claude waits. Install the package, and run it by its path.',
        cause: 'npx',
      }));
  }),
};
