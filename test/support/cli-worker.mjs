// A process that runs dist/cli.js again and again, one command at a time, so that Node starts and compiles it only once.
// Each command gets the folder and the environment that it was sent with and no other, and modules in their first state.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { compileFunction } from 'node:vm';

const PARAMETERS = ['module', 'exports', 'require', '__filename', '__dirname'];
const compiled = new Map();

/** As `require`, for a file of dist/. `modules` holds those that this command has loaded. */
function load(filename, modules = new Map()) {
  if (modules.has(filename)) return modules.get(filename).exports;
  if (!compiled.has(filename))
    compiled.set(filename, compileFunction(fs.readFileSync(filename, 'utf8'), PARAMETERS, { filename }));
  const module = { exports: {} };
  modules.set(filename, module);
  const nodeRequire = createRequire(filename);
  const require = name => (name.startsWith('.') ? load(nodeRequire.resolve(name), modules) : nodeRequire(name));
  compiled.get(filename)(module, module.exports, require, filename, path.dirname(filename));
  return module.exports;
}

function replaceStream(name, value) {
  Object.defineProperty(process, name, { value, configurable: true });
  return value;
}

/** Returns the function that gives what was written. */
function capture(name) {
  const chunks = [];
  replaceStream(name, new PassThrough()).on('data', chunk => chunks.push(chunk));
  return () => Buffer.concat(chunks).toString();
}

const listeners = () => process.eventNames().flatMap(name => process.rawListeners(name).map(one => [name, one]));

process.on('message', ({ args, cwd, env, stdin }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  process.chdir(cwd);
  process.argv = [process.execPath, ...args];
  replaceStream('stdin', Readable.from([Buffer.from(stdin)]));
  const [stdout, stderr] = [capture('stdout'), capture('stderr')];
  const ownListeners = listeners().map(([, listener]) => listener);

  // The command is over when a process of its own would end: when nothing is left to wait for.
  process.channel.unref();
  process.once('beforeExit', code => {
    process.channel.ref();
    for (const [name, listener] of listeners()) if (!ownListeners.includes(listener)) process.off(name, listener);
    process.exitCode = undefined;
    process.send({ code, stdout: stdout(), stderr: stderr() });
  });
  load(args[0]);
});
