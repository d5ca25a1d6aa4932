// The tracer pauses inside Node's own modules, which differ between versions.
import { describe, expect, it } from 'vitest';
import { findNode, OTHER_NODE_VERSIONS } from '../../scripts/programs.mjs';
import { traceHook } from '../support/trace';

describe.for(OTHER_NODE_VERSIONS)('on Node %s', version => {
  /** `traceHook` also compares the answer with that of a plain run. */
  const traceScript = (name, lines, more) =>
    traceHook({ command: findNode(version), args: [name] }, { [name]: `${lines.join('\n')}\n`, ...more });

  it('traces lines, a swallowed error, programs and addresses', async () => {
    const { trace, notRun } = await traceScript('hook.mjs', [
      "import { spawnSync } from 'node:child_process';",
      "import http from 'node:http';",
      "try { JSON.parse('{'); } catch {}",
      "if (spawnSync('ls', ['gone']).status === 0)",
      '  process.exit(2);',
      "const server = http.createServer((_, reply) => reply.end()).listen(0, '127.0.0.1');",
      "await new Promise(done => server.on('listening', done));",
      'http.get(`http://127.0.0.1:${server.address().port}`, () => process.exit());',
    ]);
    expect(notRun('hook.mjs')).toEqual([5]);
    expect(trace.errors).toMatchObject([
      { line: 3, message: expect.stringContaining('SyntaxError'), hidden: true },
      { line: 4, message: expect.stringContaining('ls gone exited'), hidden: true },
    ]);
    expect(trace.programs).toContainEqual(expect.objectContaining({ line: 4, argv: ['ls', 'gone'] }));
    expect(trace.addresses).toMatchObject([{ line: 8, address: expect.stringContaining('127.0.0.1:') }]);
  });

  it("records a callback's test, in a script that the tracer has to parse", async () => {
    const check = "exports.found = ['halt', 'rm'].some(bad => 'rm a'.startsWith(bad));";
    const { at } = await traceScript('hook.js', ['require(`./${process.argv.length}.js`);'], { '2.js': check });
    expect(at('2.js', 1)).toMatchObject({ values: { bad: '"rm"' }, test: { holds: true }, varied: true });
  });

  it.for([
    ['hook.js', 'null.name;'],
    ['hook.js', "require('./broken.mjs');"],
    ['hook.mjs', "import './broken.mjs';"],
    ['hook.mjs', "await Promise.reject(new Error('no'));"],
  ])('lets %s crash on %s', async ([name, line]) => {
    const { handler } = await traceScript(name, [line], { 'broken.mjs': 'let = =' });
    expect(handler.exitCode).toBe(1);
  });
});
