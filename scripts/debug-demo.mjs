// Makes the fresh copy of the demo that .vscode/launch.json opens. It lies outside the repository, so that what
// Hookwright writes for a project, such as lines for Git to ignore, never lands in this one.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { addSession, copyDemo } from './demo.mjs';

const folder = path.join(os.homedir(), '.cache/hookwright/debug');
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(path.join(folder, 'managed'), { recursive: true });
const demo = copyDemo(folder);
addSession(demo);
console.log(`The copy of the demo is ${demo.project}`);
