// Bundles the extension, the language server, the command line and the views into dist/.
import { build } from 'esbuild';
import { existsSync, readdirSync } from 'node:fs';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const views = readdirSync('webview').filter(name => existsSync(`webview/${name}/main.tsx`));

await Promise.all([
  build({
    ...common,
    entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts', cli: 'src/cli/main.ts' },
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
    mainFields: ['module', 'main'],
  }),
  build({
    ...common,
    entryPoints: {
      ...Object.fromEntries(views.map(name => [`webview/${name}`, `webview/${name}/main.tsx`])),
      'webview/codicon': '@vscode/codicons/dist/codicon.css',
    },
    target: 'chrome130',
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
  }),
]);
