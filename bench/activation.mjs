import { setTimeout as sleep } from 'node:timers/promises';
import { command, launch, serverProcesses } from '../test/support/vscode/index.mjs';
import { projectWith } from './projects.mjs';
import { median } from './timing.mjs';

async function activation(place) {
  const { page, close, dir } = await launch({ folder: place.project });
  try {
    await sleep(5000);
    await command(page, 'Developer: Show Running Extensions');
    const row = await page
      .locator('.runtime-extensions-editor .monaco-list-row')
      .filter({ hasText: 'Hookwright' })
      .innerText();
    return { time: Number(/Activation: (\d+)ms/.exec(row)[1]), servers: serverProcesses(dir).length };
  } finally {
    await close();
  }
}

export async function measure() {
  const place = projectWith(150);
  const starts = [];
  for (let round = 0; round < 5; round++) starts.push(await activation(place));
  place.remove();
  const times = starts.map(({ time }) => time);
  const servers = Math.max(...starts.map(start => start.servers));
  const figure = `${median(times)} ms (of ${times.join(', ')}), with ${servers} servers running`;
  return [
    {
      work: 'Activation, as VS Code reports it',
      figure,
      target: 'under 50 ms, no server',
      holds: median(times) < 50 && servers === 0,
    },
  ];
}
