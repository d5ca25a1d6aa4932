export const MASK = '••••••';

/** One pattern from its parts. Every repeat that can fail is bounded, so that a search takes linear time. */
const pattern = (flags: string, ...parts: RegExp[]) =>
  new RegExp(parts.map(({ source }) => source).join(''), `dg${flags}`);

const anyOf = (...choices: RegExp[]) => new RegExp(`(?:${choices.map(({ source }) => source).join('|')})`);

/** A word also starts after a colour code, an escaped `\n` or a `%20`, though each ends in a letter or a digit. */
const WORD_START = /(?<=^|\W|\[[\d;]{0,20}m|\\[nrt]|%[\dA-F]{2})/;

/** These hold no space and nothing that a shell acts on. */
export const ISSUED_TOKEN = pattern(
  '',
  WORD_START,
  anyOf(
    /(?:sk|rk)[-_](?:ant-|proj-|live_|test_)?(?=[\w-]{0,200}\d)[\w-]{20,}/,
    /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|gl(?:pat|ptt|rt|dt)-[\w-]{20,}/,
    /(?:npm|hf|gsk|ntn|whsec|lin_api|shp(?:at|ca|pa|ss)|do[opr]_v1|sbp|vc[piark])_[A-Za-z\d]{30,}/,
    /(?:dckr_pat_|figd_|glsa_|hv[sbr]\.|pypi-AgE|GOCSPX-|ya29\.|ops_eyJ|glc_eyJ)[\w-]{24,}/,
    /(?:xox[abeprs]|xapp)-[\w-]{10,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{30,}|dapi[a-f\d]{32}/,
    /SG\.[\w-]{16,64}\.[\w-]{16,}|eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,}/,
  ),
);

/** Secrets that their shape gives away. The group `secret`, or else the whole match, is the secret. */
export const CERTAIN = [
  ISSUED_TOKEN,
  pattern('', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/(?<secret>[\w/-]{24,})/),
  pattern('', /api\.telegram\.org\/bot(?<secret>\d{6,}:[\w-]{30,})/),
  pattern('i', WORD_START, /(?:bearer|basic) {1,20}(?<secret>(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*)/),
  pattern('', /:\/\/[^\s:/@$]{0,100}:(?<secret>[^\s/@$]{3,200})@/),
  pattern('', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/, /(?<secret>[^]+?(?=-----|$))/),
];

/** Too loose to accuse anyone with, but worth hiding. The first is a token that someone else has cut short. */
export const LIKELY = [
  pattern('', /(?:gh[pousr]_|github_pat_|glpat-|sk-ant-|sk-proj-|[sr]k_live_|xox[abeprs]-)[\w-]{4,}/),
  pattern('', /:\/\/[^\s:/@$]{0,100}:(?<secret>[^\s/$][^\s/]{0,200})@/),
  pattern('', /https?:\/\/(?<secret>[\w.~%+=-]{1,300})(?::|:x-oauth-basic)?@/),
  pattern('i', /\bcookie: {0,20}(?<secret>[\w.-]{1,100}=[^\n"'\\$]+)/),
  pattern('', /\becho ["']?(?<secret>[^\s"'$|][^\s"'|]{0,200})["']? ?\| ?(?:sudo -S|[^\n|]{0,200}--password-stdin)/),
];

const SECRET_WORD = anyOf(
  /passw(?:or)?d|passphrase|secret|token/,
  /(?:api|access|private|secret|signing|license)key/,
  /(?<=[a-z\d])[_-]key(?<!(?:cache|sort|primary|foreign|public|partition|idempotency|host|state|session)[_-]key)/,
  /[a-z\d]_(?:pass|pwd|pat)/,
);
/** As in SECRET_KEY_BASE, but not in TOKEN_FILE. */
const REST_OF_NAME =
  /(?:[_-](?!file|path|dir|url|name|env|type|count|limit|length|stdin|scan|budget)[a-z\d]{1,20}){0,3}/;

/** The key of a JSON object whose value is a secret. */
export const SECRET_KEY = new RegExp(`(?:${SECRET_WORD.source}${REST_OF_NAME.source}|authorization|cookie)$`, 'i');

const QUOTE = /(?:\\{0,3}["'])?/;
const COLOURS = /(?:\p{Cc}\[[\d;]{0,20}m){0,3}/u;
/** From the end of one word of a command to the next, which may be on a continued line. */
const TO_NEXT_WORD = /["']?(?:[ \t]|\\\r?\n){1,40}/;
/** Of a shell's expansions, only a default, as in `${TOKEN:-x}`, is a value. */
const ASSIGNS = /(?::[=-]|=>|=(?!~ )|:(?<!\$\{!?\w{1,80}:))/;
/** "Unexpected token: x" is a sentence, unless what follows has a digit in it. */
const NOT_IN_A_SENTENCE = /(?:(?<![a-z] (?:token|secret): )|(?=\S{0,200}\d|["'\\]))/;

/** Each ends where the value of a secret starts. */
export const LEAD_INS = [
  pattern(
    'iu',
    SECRET_WORD,
    REST_OF_NAME,
    QUOTE,
    COLOURS,
    /[ \t]{0,40}/,
    ASSIGNS,
    /[ \t]{0,40}(?![ \t])/,
    NOT_IN_A_SENTENCE,
    COLOURS,
  ),
  pattern('i', /(?<![\w-])--?[a-z-]{0,40}?/, SECRET_WORD, REST_OF_NAME, TO_NEXT_WORD, /(?!\s|\\\r?\n|["']?-)/),
  pattern('i', /\bconfig(?:ure)? set \S{0,100}?/, SECRET_WORD, REST_OF_NAME, TO_NEXT_WORD),
  pattern('i', /aws_(?:secret_access_key|session_token)/, TO_NEXT_WORD),
  pattern('i', /authorization/, QUOTE, /: {0,20}/, QUOTE, /(?:(?:bearer|basic|token|bot) {1,20}|(?=[\w-]{0,200}\d))/),
  pattern('i', /\b(?:identified by|password) (?=\\?')|\blogin \S{1,100} password /),
  pattern('', /[?&](?:key|sig|signature|auth)=|-pass(?:in|out)? pass:/),
];

const flag = (name: RegExp, ...rest: RegExp[]) => pattern('', /\s["']?/, name, ...rest);
/** The value follows at once, after `=`, or as the next word. */
const TO_VALUE = anyOf(TO_NEXT_WORD, /=?/);
const USER_NAME = /(?:\\{0,3}["']){0,3}[^\s:]{0,100}:/;

/** Programs that take a secret after a flag which means something else to others. Only the flag's first use counts. */
export const SECRET_FLAGS: [program: RegExp, leadIn: RegExp][] = [
  [/\b(?:mysql\w{0,10}|mariadb[\w-]{0,10}|7z[az]?|(?:un)?rar)\b/g, flag(/-p(?!\d+:\d)/)],
  [/\bsshpass(?=[\s\\]{1,40}(?:-v )?["']?-p)/g, flag(/-p/, TO_VALUE)],
  [/\b(?:docker|podman|buildah|skopeo|nerdctl|registry|az|acr|oc|cf)[\s\\]{1,40}login\b/g, flag(/-p/, TO_VALUE)],
  [/\bmongo(?:sh|dump|restore|export|import)\b/g, flag(/-p/, TO_VALUE)],
  [/\bcurl\b/g, flag(/(?:-[a-zA-Z]{0,6}u|--user)/, TO_VALUE, USER_NAME)],
  [/\bcurl\b/g, flag(/(?:-U|--proxy-user)/, TO_VALUE, USER_NAME)],
  [/\bredis-cli\b/g, flag(/(?:-a|--pass)/, TO_NEXT_WORD)],
  [/\b(?:sqlcmd|(?:un)?zip)\b/g, flag(/-P/, TO_VALUE)],
  [/\bldap[a-z]{3,8}\b/g, flag(/-w/, TO_VALUE)],
  [/\bgh secret set\b/g, flag(/(?:-b|--body)/, TO_VALUE)],
];
