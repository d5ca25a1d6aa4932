import { remoteUri } from '../../../scripts/code-server.mjs';
import { launch } from './launch.mjs';

const NOISE =
  /^(Resolv\w+ connection token|Creating a socket|\[reconnection-grace|\[Service Worker|Creation of workbench contribution|(Ignoring fetching|Updating) additional builtin)/;

/** Runs an extension test module in code-server, as @vscode/test-electron would. Resolves to the exit code. */
export async function runTests({ extensionDevelopmentPath, extensionTestsPath, timeout = 300_000, ...options }) {
  let finish;
  const finished = new Promise(resolve => (finish = resolve));
  const { close } = await launch({
    ...options,
    vsix: false,
    payload: url => [
      ['extensionDevelopmentPath', remoteUri(url, extensionDevelopmentPath)],
      ['extensionTestsPath', remoteUri(url, extensionTestsPath)],
    ],
    async beforeLoad(page) {
      await page.exposeFunction('codeAutomationLog', (_type, args) => NOISE.test(args[0]) || console.log(...args));
      await page.exposeFunction('codeAutomationExit', code => finish(code));
    },
  });
  const timer = setTimeout(() => {
    console.error(`No test result after ${timeout} ms.`);
    finish(124);
  }, timeout);
  try {
    return await finished;
  } finally {
    clearTimeout(timer);
    await close();
  }
}
