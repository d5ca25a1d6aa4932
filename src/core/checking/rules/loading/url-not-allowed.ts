import { requestFor } from '../../../configuration/commands/http-request';
import { httpPolicyFor } from '../../../configuration/configuration';
import { child } from '../../../configuration/tree';
import { eachHook, type Rule } from '../rule';

export const urlNotAllowed: Rule = {
  id: 'url-not-allowed',
  severity: 'error',
  description: 'An HTTP hook whose URL matches no pattern in `allowedHttpHookUrls`. Claude Code sends no request.',
  check: eachHook(({ hook: { handler }, node }, { file, policy }) => {
    const refused = handler?.type === 'http' && 'error' in requestFor(handler, httpPolicyFor(policy, file.source), {});
    const message =
      'This URL matches no pattern in "allowedHttpHookUrls", so Claude Code never calls it. Add a pattern for it.';
    return refused ? { span: child(node, 'url') ?? node, message } : [];
  }),
};
