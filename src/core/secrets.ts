import type { Span } from './config/tree';

export const MASK = '••••••';

/** One pattern from its parts. Its group `secret`, or else the whole match, is the secret. */
const pattern = (flags: string, ...parts: RegExp[]) =>
  new RegExp(parts.map(({ source }) => source).join(''), `dg${flags}`);

/** A word also starts after a colour code, an escaped `\n` or a `%20`, though each ends in a letter or a digit. */
const WORD_START = /(?<=^|\W|\[[\d;]{0,20}m|\\[nrt]|%[\dA-F]{2})/;

const ISSUED_TOKENS = [
  /(?:sk|rk)[-_](?:ant-|proj-|live_|test_)?(?=[\w-]{0,200}\d)[\w-]{20,}/,
  /(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{30,}|hf_[A-Za-z\d]{30,})/,
  /(?:xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{30,})/,
  /eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,}/,
];

/** Secrets that their shape gives away. */
const CERTAIN = [
  ...ISSUED_TOKENS.map(token => pattern('', WORD_START, token)),
  pattern('', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/(?<secret>[\w/-]{24,})/),
  pattern('', /api\.telegram\.org\/bot(?<secret>\d{6,}:[\w-]{30,})/),
  pattern('i', WORD_START, /(?:bearer|basic) +(?<secret>(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*)/),
  pattern('', /:\/\/[^\s:/@$]{0,100}:(?<secret>[^\s/@$]{3,200})@/),
  pattern('', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/, /(?<secret>(?:[^-]|-(?!----))+)/),
];

const SECRET_WORD =
  /(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private)[_-]?key|(?:db|mysql|redis|smtp)_(?:pass|pwd))/;
/** As in SECRET_KEY_BASE, but not in TOKEN_FILE. */
const REST_OF_NAME = /(?:[_-](?!file|path|dir|url|name|type|count|limit|length|stdin)[a-z\d]{1,20}){0,3}/;
const CLOSING_QUOTE = /(?:\\?["'])?/;
const COLOURS = /(?:\p{Cc}\[[\d;]{0,20}m){0,3}/u;
/** In quotes, plain or escaped, or up to the next space. A variable is no secret. */
const VALUE = /(?:\\?["'](?<quoted>[^$"'\\\n][^"'\\\n]*)|(?<secret>[^\s"'\\$&;,=:[{(][^\s"'\\&;,]*))/;
/** "Unexpected token: x" is a sentence, unless what follows has a digit in it. */
const NOT_IN_A_SENTENCE = /(?:(?<![a-z] (?:token|secret): )|(?=\S{0,200}\d|["'\\]))/;

/** Secrets that only their surroundings give away. Too loose to accuse anyone with, but worth hiding. */
const LIKELY = [
  pattern(
    'iu',
    SECRET_WORD,
    REST_OF_NAME,
    CLOSING_QUOTE,
    COLOURS,
    /[ \t]?[=:][ \t]{0,20}/,
    NOT_IN_A_SENTENCE,
    COLOURS,
    VALUE,
  ),
  pattern('i', /--(?:[a-z]{1,20}-){0,3}/, SECRET_WORD, REST_OF_NAME, / +(?!-)/, VALUE),
  pattern('i', /authorization\\?["']?: *\\?["']?(?:bearer|basic|token) +/, VALUE),
  pattern('', /:\/\/[^\s:/@$]{0,100}:(?<secret>[^\s/$][^\s/]{0,200})@/),
  pattern('', /\bcurl\b[^\n|;]{0,200} (?:-u|--user) ["']?[^\s:]{1,100}:/, VALUE),
  pattern('', /\bmysql(?:dump)?\b[^\n|;&]{0,200} -p/, VALUE),
  pattern('i', /\bcookie: *(?<secret>[\w.-]{1,100}=[^\n"'\\$]+)/),
];

const PLACEHOLDER = /your|example|placeholder|changeme|xxxx|<[\w-]+>/i;

function spansOf(text: string, secrets: RegExp): Span[] {
  // Most texts hold none, and matchAll copies the pattern each time.
  if (text.search(secrets) < 0) return [];
  return Array.from(text.matchAll(secrets), ({ indices }) => {
    const [start, end] = indices?.groups?.secret ?? indices?.groups?.quoted ?? indices?.[0] ?? [0, 0];
    return { start, end };
  });
}

/** The first token in the text that is surely meant to be a real one. */
export function findSecret(text: string): Span | undefined {
  return CERTAIN.flatMap(secrets => spansOf(text, secrets)).find(
    ({ start, end }) => !PLACEHOLDER.test(text.slice(start, end)),
  );
}

export function maskSecrets(text: string): string {
  const spans = [...CERTAIN, ...LIKELY].flatMap(secrets => spansOf(text, secrets));
  let [masked, position] = ['', 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= position) masked += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}
