// Keeps a picture of the window in which a test failed, as test-results/failed-FILE.png.
import path from 'node:path';
import { afterEach } from 'vitest';
import { latest } from './launch.mjs';
import { screenshot } from './screenshot.mjs';

afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail' || !latest.page || latest.page.isClosed()) return;
  await screenshot(latest.page, `failed-${path.basename(task.file.name, '.test.ts')}`);
});
