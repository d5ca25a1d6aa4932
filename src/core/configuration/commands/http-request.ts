import type { HttpPolicy } from '../configuration';
import { wildcardMatches } from '../matching/wildcard';
import { MASK } from '../../secrets';
import type { HttpHandler } from '../../spec/handlers';

export interface HttpRequest {
  url: string;
  headers: Record<string, string>;
}

export const HEADER_VARIABLE = /\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)/g;

/** The request that Claude Code would send, or why it would send none. */
export function requestFor(
  { url, headers = {}, allowedEnvVars = [] }: HttpHandler,
  policy: HttpPolicy,
  env: Record<string, string | undefined>,
): HttpRequest | { error: string } {
  if (policy.urls && !policy.urls.some(pattern => urlMatches(pattern, new URL(url)))) {
    return { error: `${url} matches no pattern in "allowedHttpHookUrls", so no request is sent.` };
  }
  const allowed = allowedEnvVars.filter(name => policy.envVars?.includes(name) ?? true);
  const fill = (value: string) =>
    value
      .replace(HEADER_VARIABLE, (_, braced?: string, bare?: string) => {
        const name = braced ?? bare ?? '';
        return (allowed.includes(name) && env[name]) || '';
      })
      // A header is Latin-1, and a line break in it would start another.
      .replace(/[^\t -~\x80-\xff]/g, '');
  const sent = Object.entries(headers).filter(([name]) => !/^(content-length|transfer-encoding)$/i.test(name));
  return { url, headers: Object.fromEntries(sent.map(([name, value]) => [name, fill(value)])) };
}

/** Scheme, host, port and path are matched one by one, so a wildcard in the host cannot reach into the path. */
function urlMatches(pattern: string, url: URL): boolean {
  if (pattern === '*') return true;
  const [, scheme, host, port, path] = /^([^:/]+):\/\/(\[[^\]]*\]|[^:/]*)(?::([^/]*))?(\/.*)?$/.exec(pattern) ?? [];
  if (scheme === undefined || host === undefined) return false;
  const usualPort = url.protocol === 'https:' ? '443' : '80';
  return (
    wildcardMatches(`${scheme.toLowerCase()}:`, url.protocol) &&
    wildcardMatches(host.toLowerCase(), url.hostname) &&
    wildcardMatches(port ?? (host.includes('*') ? '*' : usualPort), url.port || usualPort) &&
    (path === undefined || wildcardMatches(path, url.pathname + url.search))
  );
}

/** Header values are often secrets, so they are never shown. */
export function maskHeaders(headers: object): Record<string, string> {
  return Object.fromEntries(Object.keys(headers).map(name => [name, MASK]));
}
