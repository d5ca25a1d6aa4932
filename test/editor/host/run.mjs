// Runs every *.host.ts inside VS Code's extension host, on a scratch copy of the demo.
// Desktop VS Code is used when VSCODE_EXECUTABLE names it or VSCODE_VERSION asks for a download; otherwise code-server.
import { runTests as runTestsInElectron } from '@vscode/test-electron';
import { build } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { copyDemo } from '../../../scripts/demo.mjs';
import { createProfile, displayEnv } from '../../../scripts/profile.mjs';
import { cacheFolder } from '../../../scripts/programs.mjs';
import { runTests as runTestsInCodeServer } from '../../support/vscode/run-tests.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.resolve(here, '../../..');
const paths = { extensionDevelopmentPath: root, extensionTestsPath: path.join(here, 'index.cjs') };
const { VSCODE_EXECUTABLE, VSCODE_VERSION } = process.env;

const bundleSuite = outdir =>
  build({
    entryPoints: globSync('*.host.ts', { cwd: here, absolute: true }),
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode', 'mocha'],
    mainFields: ['module', 'main'],
    sourcemap: 'inline',
    logLevel: 'warning',
  });

function runTestsOnDesktop(profile, folder, env) {
  // The library lays our variables over this process's, so each of those has to be unset by name.
  const cleared = Object.fromEntries(Object.keys(process.env).map(name => [name, undefined]));
  return runTestsInElectron({
    ...paths,
    vscodeExecutablePath: VSCODE_EXECUTABLE,
    version: VSCODE_VERSION,
    cachePath: path.join(cacheFolder(), 'vscode'),
    launchArgs: [folder, ...profile.args, '--use-inmemory-secretstorage'],
    extensionTestsEnv: { ...cleared, ...profile.env, ...displayEnv(), ...env },
  });
}

async function runSuite(profile, suiteDir) {
  await bundleSuite(suiteDir);
  const demo = copyDemo(profile.dir);
  const env = { ...demo.env, HOOKWRIGHT_HOST_SUITE: suiteDir };
  return VSCODE_EXECUTABLE || VSCODE_VERSION
    ? runTestsOnDesktop(profile, demo.project, env)
    : runTestsInCodeServer({ ...paths, folder: demo.project, env });
}

// Inside the repository, so that VS Code counts the tests as part of the extension.
fs.mkdirSync(path.join(root, '.vscode-test'), { recursive: true });
const suiteDir = fs.mkdtempSync(path.join(root, '.vscode-test/suite-'));
const profile = createProfile();
process.on('exit', () => {
  profile.remove();
  fs.rmSync(suiteDir, { recursive: true, force: true });
});

const exitCode = await runSuite(profile, suiteDir).catch(error => {
  console.error(error.message);
  return 1;
});
const countsFile = path.join(suiteDir, 'counts.json');
const finished = fs.existsSync(countsFile);
const { passes = 0, failures = 0, pending = 0 } = finished ? JSON.parse(fs.readFileSync(countsFile, 'utf8')) : {};
if (passes + failures === 0) console.error(finished ? 'No test ran.' : 'The suite did not run to its end.');
console.log(`${passes} passed, ${failures} failed${pending > 0 ? `, ${pending} skipped` : ''}`);
process.exitCode = exitCode === 0 && failures === 0 && passes > 0 ? 0 : 1;
