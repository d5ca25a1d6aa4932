import { child } from '../../../configuration/tree';
import { quote } from '../../../wording';
import { eachHook, setting, type Rule } from '../rule';

const HOST_AND_PORT = /^[\w.-]+:\d+([/?#]|$)/;

export const urlNotHttp: Rule = {
  id: 'url-not-http',
  severity: 'error',
  description:
    'A `url` that starts with neither `http://` nor `https://`. Claude Code loads `localhost:8080/hook`, takes `localhost:` for its scheme, and can never call it. The fix puts `http://` before a host and a port.',
  fixes: 'unsafe',
  check: eachHook(({ hook: { handler }, node }) => {
    const written = child(node, 'url');
    if (handler?.type !== 'http' || !written) return [];
    const { protocol } = new URL(handler.url);
    if (protocol === 'http:' || protocol === 'https:') return [];
    const value = `http://${handler.url}`;
    return {
      span: written,
      message: `Claude Code takes ${quote(protocol)} for this URL's scheme, so the hook fails every time. Start it with http:// or https://.`,
      fix: HOST_AND_PORT.test(handler.url)
        ? setting(written, value, { title: 'Start it with http://', safe: false })
        : undefined,
    };
  }),
};
