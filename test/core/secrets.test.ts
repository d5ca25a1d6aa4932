import { expect, it } from 'vitest';
import { findSecret, MASK, maskSecrets } from '../../src/core/secrets';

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
])('leaves %j alone', text => {
  expect(maskSecrets(text)).toBe(text);
});

it('accuses only what is surely a secret', () => {
  expect(findSecret(`printf 'a\\n${TOKEN}'`)).toEqual({ start: 11, end: 51 });
  expect(findSecret('password: x')).toBeUndefined();
});
