import { expect, it } from 'vitest';
import { hookName } from '../../src/core/configuration/hook';
import { MASK, masked, maskedLike, maskSecrets, unmasked } from '../../src/core/secrets';
import { findSecret } from '../../src/core/secrets/spans';
import { shorten, shortenForConsent } from '../../src/core/wording';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const PEM_BODY = '\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0123\n\nMIIEowIBAAKCAQEA\n';

/** What stands between « and » is the secret. */
it.for([
  `«${TOKEN}»`,
  `\x1b[1;32m«${TOKEN}»\x1b[0m`,
  `\\u001b[32m«${TOKEN}»`,
  `first line\\n«${TOKEN}»`,
  `?q=a%20«${TOKEN}»`,
  `GITHUB_TOKEN=«${TOKEN}» make`,
  'SECRET_KEY=«abc» make',
  'SECRET_KEY_BASE=«abc»',
  'AWS_SECRET_ACCESS_KEY = «abc/def»',
  'password: «x»',
  'wrong password: «hunter»',
  '\x1b[34mpassword\x1b[0m: \x1b[32m«hunter»',
  'password="«two words»" make',
  "password='«two words»'",
  '{"password": "«two words»", "user": "me"}',
  '{\\"api_key\\":\\"«two words»\\"}',
  'secret: «abc»',
  'using token: «abc123»',
  'curl -H "X-API-Key: «abc»" localhost',
  'bearer «abcdefgh12345678»',
  'authorization: bearer «abc»',
  'redis://:«pw»@db',
  'postgres://me:«p@ss»@db/shop',
  'mysql --password «x» shop',
  'login --client-secret "«two words»"',
  "export DB_PASS='«pw»'",
  'mysql -u root -p«pw» shop',
  'curl -H "Cookie: «sid=abc; theme=dark»" localhost',
  'curl -s -u me:«pw» localhost',
  `-----BEGIN RSA PRIVATE KEY-----«${PEM_BODY}»-----END RSA PRIVATE KEY-----`,
  `-----BEGIN ENCRYPTED PRIVATE KEY-----«${PEM_BODY}»`,
  'PASSWORD=«ab&cd;ef,gh» make',
  'PASSWORD=«ab»; make',
  'PASSWORD=«ab»&&make',
  'PASSWORD=«ab»;rm -rf /',
  'PASSWORD=«a\\ b» make',
  '?token=«abc»&page=2',
  `password="«it's \\"so\\"»" make`,
  "password='«$2b$10$abc»'",
  'PASSWORD   = «x»',
  'STRIPE_KEY=«x»',
  'sshpass -p «x» ssh -p 22 host',
  'docker login -u me -p «x» registry',
  'aws_secret_access_key «x»',
  'npm config set //host/:_authToken «x»',
  'git clone https://«abc»@host/repo',
  'git clone https://«abc»:@host/repo',
  'mysql -e "drop table a; drop table b" -p«pw»',
  'echo "$(mysql  "-p«pw»")"',
  '(mysql -p«pw»)',
  "bash -c 'mysql -p'\\''«two words»'\\'' shop'",
  'curl  "-u" \\\n  me:«pw» localhost',
  'curl -sSu "me:«two words»" localhost',
  'curl --user=me:«pw» localhost',
  'tool "--password"  \\\n  «pw»',
  '{"said":"tool --password \\"«two words»\\""}',
  'TOKEN=${TOKEN:-«abc»}',
  'redis-cli -a «pw» flushall',
  'echo «pw» | docker login --password-stdin',
  "create user me identified by '«pw»'",
  `«${TOKEN.slice(0, 12)}»…`,
])('masks %j', marked => {
  const expected = marked.replace(/«[^»]*»/, MASK);
  expect(maskSecrets(marked.replace(/[«»]/g, ''))).toBe(expected);
  expect(maskSecrets(expected)).toBe(expected);
});

it.for([
  'SyntaxError: Unexpected token: else',
  'This file holds a secret: move it to .env',
  'max_tokens=4096',
  'TESTS_PASS=true',
  'mysql -u root -p shop',
  'TOKEN_FILE=.token',
  'password="$DB_PASSWORD"',
  'if (password == other)',
  'docker login --password-stdin registry',
  'mysql --password --host db',
  'http://localhost:8080/users/@me',
  'task-0123456789-0123456789-0',
  'the bearer of this note',
  'mkdir -p build && docker run -p 80:80 app',
  'sshpass -f file ssh -p 22 host',
  'git clone git@host:repo ssh://git@host/repo',
  'grep -E "password=|token=" file',
  'echo "password: " && read x',
  'CACHE_KEY=abc SKIP_SECRET_SCAN=1',
  'token = os.environ.get("TOKEN")',
  'curl -u "$USER:$PASS" -H "Authorization: Bearer ${TOKEN}"',
  'protect-secrets --key file',
  '[ -n "${GH_TOKEN:-}" ] && echo "${API_KEY:0:8}" "${DB_PASSWORD:?set it}"',
  '[[ $token =~ ^a ]]; secret_rc=$?',
  'tool --api-key-env OPENAI_API_KEY --password <yours>',
  'printf "TOKEN=%s" "$1"; export API_KEY="..."',
  'id-token: write',
])('leaves %j alone', text => {
  expect(maskSecrets(text)).toBe(text);
});

it('masks before it cuts', () => {
  const command = `deploy --to production --as me ${TOKEN}`;
  expect(hookName({ written: { command } })).toBe(`deploy --to production --as me ${MASK}`);
  expect(shorten('git clone https://me:hunter2x@host', 28)).toBe(`git clone https://me:${MASK}…`);
});

it('hides nothing that would run from a person who is asked for consent', () => {
  expect(shortenForConsent(`A=${TOKEN} TOKEN="x$(wipe)" password= wipe`, 99)).toBe(
    `A=${MASK} TOKEN="x$(wipe)" password= wipe`,
  );
});

it('masks by key, across arguments, and wherever a secret turns up again', () => {
  const data = {
    command: 'sshpass',
    args: ['-p', 'two words', 'ssh'],
    input: { apiKey: 'hunter2x', token: '$TOKEN', max_tokens: '5' },
    said: ['got hunter2x', 'got hunte…', 'got s3cond-one'],
  };
  expect(masked(data, { DB_PASSWORD: 's3cond-one' })).toEqual({
    command: 'sshpass',
    args: ['-p', MASK, 'ssh'],
    input: { apiKey: MASK, token: '$TOKEN', max_tokens: '5' },
    said: [`got ${MASK}`, `got ${MASK}…`, `got ${MASK}`],
  });
});

it('follows a short secret into a respelling, but not a word that the original shows', () => {
  expect(maskedLike('pw pwd --password', 'tool --password pw')).toBe(`${MASK} pwd --password`);
  expect(maskedLike('psql -U postgres', 'PGPASSWORD=postgres psql -U postgres')).toBe('psql -U postgres');
});

it('puts secrets back under the masks that an edit leaves', () => {
  const real = { command: 'A_TOKEN=one B_TOKEN=two run', password: 'three' };
  expect(unmasked(masked(real), real)).toEqual(real);
  expect(unmasked({ command: `sudo B_TOKEN=${MASK} walk`, password: 'new', note: MASK }, real)).toEqual({
    command: 'sudo B_TOKEN=two walk',
    password: 'new',
    note: MASK,
  });
});

it('gives each of many like masks its own secret back', () => {
  const real = Array.from({ length: 3000 }, (_, index) => `tool --password pw${index}`).join('\n');
  expect(unmasked(`sudo ${masked(real)} -v`, real)).toBe(`sudo ${real} -v`);
});

it('masks the whole head of a secret that repeats itself', () => {
  expect(masked('got abc1abc2a…', { password: 'abc1abc2abc3' })).toBe(`got ${MASK}…`);
});

it.for(['token=', 'token="', 'curl "', 'mysql ', '://a:', 'sk-', 'eyJ', '--', 'echo ', '\\', ' '])(
  'gets through a megabyte of %j',
  unit => {
    const text = `${unit.repeat(1_000_000 / unit.length)}\n${TOKEN}`;
    expect(maskSecrets(text)).not.toContain(TOKEN);
  },
);

it('accuses only what is surely a secret', () => {
  expect(findSecret(`printf 'a\\n${TOKEN}'`)).toEqual({ start: 11, end: 51 });
  expect(findSecret('password: x')).toBeUndefined();
});
