// Builds on install. For `npm install --global <git URL>`, npm installs no dependencies first, and links the global
// package to its temporary clone, which would then take the real package's place.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

if (!fs.existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.mjs');

const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_: cloning } = process.env;
const link = path.join(npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/hookwright');
const isOurLink =
  fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && fs.realpathSync(link) === fs.realpathSync('.');
if (npm_config_global && cloning && isOurLink) {
  fs.unlinkSync(link);
  fs.mkdirSync(link);
}
