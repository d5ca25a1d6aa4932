import fs from 'node:fs';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { getLanguageService } from 'vscode-json-languageservice';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createConnection } from 'vscode-languageserver/node';
import { loadSource } from '../scripts/load-source.mjs';
import { projectWith } from './projects.mjs';
import { inTurns, ms, timed } from './timing.mjs';

const SETTINGS = '.claude/settings.json';
/** Another text each time, so that no cache has seen the edited command. */
const typed = (text, round) => text.replace('rule-0', `rule-0-${round}`);

/** The server's own workspace and analysis, timed from the edited text to its diagnostics. */
async function ours(place) {
  const { Workspace, Analysis, toDiagnostic } = await loadSource(
    'src/server/workspace.ts',
    'src/server/analysis.ts',
    'src/server/diagnostics.ts',
  );
  const { thisMachine } = await loadSource('src/node/machine.ts');
  const [up, down] = [new PassThrough(), new PassThrough()];
  const [server, editor] = [createConnection(up, down), createConnection(down, up)];
  const workspace = new Workspace(server, thisMachine(place.env));
  const analysis = new Analysis(workspace);
  workspace.setFolders([{ uri: pathToFileURL(place.project).href }]);
  for (const connection of [server, editor]) connection.listen();

  let arrived;
  workspace.onChange(() => arrived());
  const send = (method, params) =>
    Promise.all([new Promise(resolve => (arrived = resolve)), editor.sendNotification(method, params)]);
  const [uri, text] = [pathToFileURL(`${place.project}/${SETTINGS}`).href, place.read(SETTINGS)];
  await send('textDocument/didOpen', { textDocument: { uri, languageId: 'json', version: 0, text } });
  return async round => {
    await send('textDocument/didChange', {
      textDocument: { uri, version: round + 1 },
      contentChanges: [{ text: typed(text, round) }],
    });
    return timed(() => analysis.findings.map(toDiagnostic));
  };
}

function theirs(place) {
  const service = getLanguageService({});
  const schema = JSON.parse(fs.readFileSync('dist/schemas/settings.strict.json', 'utf8'));
  service.configure({ schemas: [{ uri: 'schema://strict', fileMatch: ['*'], schema }] });
  const text = place.read(SETTINGS);
  return round => {
    const document = TextDocument.create('file:///settings.json', 'json', round, typed(text, round));
    return timed(() => service.doValidation(document, service.parseJSONDocument(document)));
  };
}

export async function measure() {
  const [usual, huge] = [projectWith(150), projectWith(1500)];
  const [baseline, small, large] = await inTurns(150, theirs(usual), await ours(usual), await ours(huge));
  for (const place of [usual, huge]) place.remove();
  return [
    {
      work: 'Diagnostics after a keystroke, 150 handlers',
      figure: `${ms(small)}, beside ${ms(baseline)} for vscode-json-languageservice`,
      target: 'within 50 ms',
      holds: small <= 50,
    },
    {
      work: 'The same, 1,500 handlers',
      figure: `${ms(large)}, ${(large / small).toFixed(1)}× that`,
      target: 'at most 12×',
      holds: large <= 12 * small,
    },
  ];
}
