import type { Span } from './config/tree';

/** Tokens that their issuers give a recognisable shape. In a pattern with a group, the group is the secret. */
const TOKENS = [
  /\b(?:sk|rk)[-_](?:ant-|proj-|live_|test_)?(?=[\w-]{0,200}\d)[\w-]{20,}/dg,
  /\b(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{30,}|hf_[A-Za-z\d]{30,})/dg,
  /\b(?:xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{30,})/dg,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,}/dg,
  /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{24,})/dg,
  /\bapi\.telegram\.org\/bot(\d{6,}:[\w-]{30,})/dg,
  /\b(?:Bearer|Basic) +((?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*)/dg,
  /:\/\/[^\s:/@$]{1,100}:([^\s/@$]{3,200})@/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([^-]+)/dg,
];

/** Too loose to accuse anyone with, but worth hiding. */
const ASSIGNED =
  /(?:password|passwd|secret|token|api[_-]?key|access[_-]?key)(?:\\?["'])?(?:=|: ?(?=\\?["']))(?:\\?["'])?([^\s"'\\$&;,•]{4,})/dgi;

const PLACEHOLDER = /your|example|placeholder|changeme|xxxx|<[\w-]+>/i;
export const MASK = '••••••';

function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
    return { start, end };
  });
}

/** The first token in the text that is surely meant to be a real one. */
export function findSecret(text: string): Span | undefined {
  // Nearly every command has neither a long word nor a password in a URL, and is spared the other patterns.
  if (!/[a-zA-Z\d]{12}|-\d{6}|:\/\/[^/]*@/.test(text)) return undefined;
  return TOKENS.flatMap(pattern => spansOf(text, pattern)).find(
    ({ start, end }) => !PLACEHOLDER.test(text.slice(start, end)),
  );
}

export function maskSecrets(text: string): string {
  return [...TOKENS, ASSIGNED].reduce(
    (masked, pattern) =>
      masked.replace(pattern, (whole, secret: unknown) => {
        const at = typeof secret === 'string' ? whole.lastIndexOf(secret) : -1;
        return at < 0 ? MASK : whole.slice(0, at) + MASK + whole.slice(at + String(secret).length);
      }),
    text,
  );
}
