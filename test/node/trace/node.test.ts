import { transformSync } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { bashCall, traceHook } from '../../support/trace';

const input = bashCall('git push --force');
const READ = "const { tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'));";
const script = (...lines) => `${lines.join('\n')}\n`;
/** `traceHook` also compares the answer with that of a plain run. */
const traceScript = (name, ...lines) => traceHook(`node '${name}'`, { [name]: script(...lines) }, { input });
const messages = ({ trace }) => trace.errors.map(({ line, message, hidden }) => [line, message, hidden]);

describe('lines', () => {
  it('gives what each line set or tested, in a file with a byte order mark and CRLF', async () => {
    const guard = script(
      `\uFEFF${READ}`,
      "const words = tool_input.command.split(' ');",
      "if (words[1] === 'pull' && JSON.stringify(words)) {",
      '  process.exit(2);',
      '}',
    ).replaceAll('\n', '\r\n');
    const { ran, notRun, at } = await traceHook("node 'my é.js'", { 'my é.js': guard }, { input });
    expect([ran('my é.js'), notRun('my é.js')]).toEqual([[1, 2, 3], [4]]);
    expect(at('my é.js', 2).values).toEqual({ words: '["git", "push", "--force"]' });
    expect(Object.keys(at('my é.js', 3).values)).toEqual(['words[1]', 'words']);
    expect(at('my é.js', 3)).toMatchObject({
      values: { 'words[1]': '"push"' },
      test: { text: "words[1] === 'pull' && JSON.stringify(words)", holds: false },
    });
  });

  it('follows an ES module through an import, an await and a callback', async () => {
    const files = {
      'hook.mjs': script("import { deny } from './deny.mjs';", 'const wait = await 1;', 'setTimeout(deny, wait);'),
      'deny.mjs': script('export function deny() {', "  console.log('no');", '}'),
    };
    const { ran, trace, place } = await traceHook('node hook.mjs', files);
    expect(ran('hook.mjs')).toEqual([2, 3]);
    expect(trace.decidedAt).toEqual({ file: path.join(place.project, 'deny.mjs'), line: 2 });
  });

  it('sees a late turn of a long loop, with the test that let it through', async () => {
    const { at, trace } = await traceScript(
      'hook.js',
      'for (let turn = 0; turn < 1e6; turn++) {',
      '  if (turn !== 999_999) continue;',
      '  process.exit(2);',
      '}',
    );
    expect(at('hook.js', 2)).toMatchObject({ values: { turn: '999999' }, test: { holds: false } });
    expect(trace.decidedAt.line).toBe(3);
  });

  it('places compiled code by its source map', async () => {
    const source = script('type Code = number;', '', 'const code: Code = 2;', 'process.exit(code);');
    const { code } = transformSync(source, { loader: 'ts', minifyWhitespace: true, sourcemap: 'inline' });
    const loader = `require.extensions['.ts'] = (module, file) => module._compile(${JSON.stringify(code)}, file);`;
    const files = { 'hook.ts': source, 'node_modules/loader.js': loader };
    const { ran, at } = await traceHook('node -r ./node_modules/loader.js hook.ts', files);
    expect(ran('hook.ts')).toEqual([3, 4]);
    expect(at('hook.ts', 3).values).toEqual({ code: '2' });
  });

  it('gives the same lines for a script that comes parsed, and for one that the tracer has to parse', async () => {
    const hook = script(
      READ,
      "for (const word of tool_input.command.split(' ')) {",
      "  if (word === 'git') continue; // The program.",
      '  try { word.no.such; } catch { continue; }',
      '  process.exit(2);',
      '}',
      "console.log(require('fs').statSync(`${process.env.HOOKWRIGHT_NODE_LOG}.parsed`).size > '[]'.length);",
      'console.error(Object.keys(require.cache).length);',
    );
    const traced = async command => {
      const { handler, trace, place } = await traceHook(command, { 'hook.js': hook }, { input, compare: false });
      const found = [trace.lines, trace.notRun, trace.errors].map(places =>
        places.filter(({ inline }) => !inline).map(one => ({ ...one, file: path.relative(place.project, one.file) })),
      );
      return { cameParsed: handler.stdout.trim(), modules: handler.stderr.trim(), found };
    };
    const known = await traced('node hook.js');
    expect(known).toMatchObject({ cameParsed: 'true', modules: '1' });
    expect(known.found[1]).toEqual([{ file: 'hook.js', line: 5 }]);
    expect(await traced('node "$(ls | grep hook)"')).toEqual({ ...known, cameParsed: 'false' });
  });

  it('keeps the exit of a bundle, and says that its lines were left out', async () => {
    const { trace } = await traceScript('hook.js', 'globalThis.a = 1;'.repeat(60_000), 'process.exit(2);');
    expect(trace.untraced).toMatchObject([{ why: 'limit' }]);
    expect(trace.decidedAt.line).toBe(2);
  });
});

describe('errors', () => {
  it('finds those that the hook swallowed, and not those that a library dealt with', async () => {
    const hook = script(
      "const fs = require('fs');",
      "require('careful');",
      'try { fs.nothing.here; } catch {}',
      "try { fs.readFileSync('gone'); } catch {}",
      'async function main() {',
      "  try { await fs.promises.stat('gone'); } catch {}",
      "  throw new Error('late');",
      '}',
      'main().catch(() => {});',
    );
    const files = {
      'hook.js': hook,
      'node_modules/careful/index.js': "try { JSON.parse('{'); } catch { exports.a = 1; }",
    };
    expect(messages(await traceHook('node hook.js', files))).toEqual([
      [3, expect.stringContaining('TypeError'), true],
      [4, expect.stringContaining("open 'gone'"), true],
      [6, expect.stringContaining("stat 'gone'"), true],
      [7, 'Error: late', true],
    ]);
  });

  it('leaves the report of an unhandled rejection as it was', async () => {
    const traced = await traceScript('hook.js', '(async () => {', "  require('fs').readFileSync('gone');", '})();');
    expect(messages(traced)).toEqual([[2, expect.stringContaining('ENOENT'), false]]);
  });

  it.for(['null.name', 'require("./broken.mjs")'])('lets the error of %s end inline code', async code => {
    const { handler, trace } = await traceHook({ command: 'node', args: ['-e', code] }, { 'broken.mjs': 'let = =' });
    expect(handler.exitCode).toBe(1);
    expect(trace.errors).toMatchObject([{ inline: true, hidden: false }]);
  });
});

it('lists programs with their failures, and addresses', async () => {
  const traced = await traceScript(
    'hook.mjs',
    "import { spawn, spawnSync } from 'node:child_process';",
    "import http from 'node:http';",
    "spawnSync('ls', ['gone']);",
    "await new Promise(done => spawn('no-such-program').on('error', done));",
    "const server = http.createServer((_, reply) => reply.end()).listen(0, '127.0.0.1');",
    "await new Promise(done => server.on('listening', done));",
    'const url = `http://127.0.0.1:${server.address().port}/a`;',
    'await fetch(url);',
    'http.get(url, () => process.exit());',
  );
  const { programs, addresses } = traced.trace;
  expect(programs).toContainEqual(expect.objectContaining({ line: 3, argv: ['ls', 'gone'] }));
  expect(messages(traced)).toEqual([
    [3, expect.stringMatching(/^ls gone exited with \d: ls: /), true],
    [4, 'no-such-program could not be started', true],
  ]);
  expect(addresses).toMatchObject([
    { line: 8, address: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/a$/) },
    { line: 9, address: expect.stringMatching(/^127\.0\.0\.1:\d+$/) },
  ]);
});

it('loads child_process only when the hook does, and sees its programs from then on', async () => {
  const { handler, trace } = await traceScript(
    'hook.js',
    "const wasLoaded = process.moduleLoadList.includes('NativeModule child_process');",
    "require('child_process').execFileSync('ls');",
    'console.log(wasLoaded);',
  );
  expect(handler.stdout.trim()).toBe('false');
  expect(trace.programs).toContainEqual(expect.objectContaining({ line: 2, argv: ['ls'] }));
});

describe('the answer', () => {
  it('runs no getter or proxy, and leaves the stack of a reworded error as it was', async () => {
    const { handler } = await traceScript(
      'hook.js',
      'let reads = 0;',
      'const spies = [{ get a() { return reads++; } }, new Proxy({}, { ownKeys: () => [String(reads++)] })];',
      "class Refusal extends Error { constructor() { super('a'); this.name = 'Refusal'; } }",
      "try { throw new Refusal(); } catch (error) { error.message = 'b'; console.error(error.stack); }",
      'console.log(reads, require.main === module, Object.keys(require.cache).length, process.execArgv);',
    );
    expect(handler.stdout.trim()).toBe('0 true 1 []');
  });

  it("keeps the person's NODE_OPTIONS, and still traces a child", async () => {
    const files = {
      '.claude/settings.json': {
        env: { NODE_OPTIONS: '--title=mine' },
        hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'node hook.js' }] }] },
      },
      'hook.js': script("require('child_process').fork('child.js');"),
      'child.js': script('console.log(process.title, process.env.NODE_OPTIONS);'),
    };
    const { handler, ran } = await traceHook('node hook.js', files);
    expect(handler.stdout.trim()).toBe('mine --title=mine');
    expect(ran('child.js')).toEqual([1]);
  });

  it('runs a worker, and names it', async () => {
    const { handler, trace } = await traceScript(
      'hook.js',
      "const { Worker, isMainThread } = require('worker_threads');",
      'if (isMainThread) new Worker(__filename);',
      "else console.log('worked');",
    );
    expect(handler.stdout.trim()).toBe('worked');
    expect(trace.untraced).toMatchObject([{ what: 'A worker thread' }]);
  });

  it('names a script whose command sets NODE_OPTIONS anew', async () => {
    const { trace } = await traceHook('NODE_OPTIONS=--no-warnings node hook.js', { 'hook.js': 'console.log(1);' });
    expect(trace.untraced).toMatchObject([{ what: 'hook.js', why: 'isolated' }]);
  });

  it('names a script that Bun runs', async () => {
    const { trace } = await traceHook('./bun hook.ts', { bun: '#!/bin/sh\n' });
    expect(trace.untraced).toContainEqual(expect.objectContaining({ what: 'hook.ts', why: 'language' }));
  });
});

it('has a small tracer', () => {
  expect(fs.statSync('dist/tracers/node.js').size).toBeLessThan(30_000);
});
