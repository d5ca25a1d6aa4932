// VS Code calls run() inside the extension host. run.mjs has bundled the suite, and reads the counts back.
const fs = require('node:fs');
const path = require('node:path');
const { format } = require('node:util');

exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  const suiteDir = process.env.HOOKWRIGHT_HOST_SUITE;
  const mocha = new Mocha({ ui: 'bdd', timeout: 30_000, color: false });
  for (const name of fs.readdirSync(suiteDir).sort()) mocha.addFile(path.join(suiteDir, name));

  // The workbench passes a log line on as it is, without filling in the reporter's %s and %d.
  Mocha.reporters.Base.consoleLog = (...args) => console.log(format(...args));

  let runner;
  const failures = await new Promise(resolve => (runner = mocha.run(resolve)));
  fs.writeFileSync(path.join(suiteDir, 'counts.json'), JSON.stringify(runner.stats));
  if (failures > 0) throw new Error(`${failures} failed.`);
};
