import { HEADER_VARIABLE } from '../../../configuration/commands/http-request';
import { httpPolicyFor } from '../../../configuration/configuration';
import { child, liveEntries, pathTo, spanInString } from '../../../configuration/tree';
import { eachHook, type Hit, type Rule } from '../rule';

export const headerVariable: Rule = {
  id: 'header-variable',
  severity: 'error',
  description:
    'A variable in an HTTP header that `allowedEnvVars`, or the `httpHookAllowedEnvVars` setting, does not list. Claude Code sends nothing in its place. The fix adds it to `allowedEnvVars`.',
  fixes: 'unsafe',
  check: eachHook(({ node, hook: { handler } }, { file, policy }) => {
    if (handler?.type !== 'http') return [];
    const allowed = handler.allowedEnvVars ?? [];
    const { envVars } = httpPolicyFor(policy, file.source);
    return liveEntries(child(node, 'headers')).flatMap(({ node: header }) =>
      [...String(header.value).matchAll(HEADER_VARIABLE)].flatMap(
        ({ 0: whole, 1: braced, 2: bare, index }): Hit | [] => {
          const name = braced ?? bare ?? '';
          const list = !allowed.includes(name)
            ? 'allowedEnvVars'
            : envVars?.includes(name) === false && 'httpHookAllowedEnvVars';
          if (!list) return [];
          const path = [...pathTo(node), list, allowed.length];
          return {
            span: spanInString(file.text, header, index, index + whole.length),
            message: `${name} is not in "${list}", so Claude Code sends nothing in its place. Add it there.`,
            fix:
              list === 'allowedEnvVars'
                ? { title: `Allow ${name}`, safe: false, changes: [{ op: 'insert', path, value: name }] }
                : undefined,
          };
        },
      ),
    );
  }),
};
