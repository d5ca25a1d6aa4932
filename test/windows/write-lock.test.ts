import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startComputer } from '../support/windows/computer.mjs';

const PROJECT = 'C:\\my work\\shop';
const GUARDS = ['protect-files', 'protect-secrets', 'block-destructive'];

let computer;
beforeAll(() => void (computer = startComputer()));
afterAll(() => computer?.stop());

it('takes over the lock of a killed process, and keeps every recipe that is added at the same time', async () => {
  computer.write(PROJECT, { 'package.json': {} });
  const lock = computer.onLinux('C:\\me\\.hookwright.lock');
  fs.mkdirSync(lock, { recursive: true });
  const env = { USERPROFILE: 'C:\\me' };
  // Wine sets USERPROFILE itself, so it is replaced from within.
  computer.write('C:\\me', { 'home.js': `Object.assign(process.env, ${JSON.stringify(env)});` });
  const options = { env: { NODE_OPTIONS: '--require C:/me/home.js' } };
  await Promise.all(GUARDS.map(id => computer.hookwright(['add', id, '-C', PROJECT], options)));
  expect(JSON.parse(computer.read(`${PROJECT}\\.claude\\hookwright\\guardrails.json`)).guardrails).toHaveLength(3);
  expect(fs.existsSync(lock)).toBe(false);
}, 120_000);
