import fc from 'fast-check';
import { expect, it } from 'vitest';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import manifest from '../../../../package.json';
import { hasSchema, hooksSchema, SCHEMA_BINDINGS } from '../../../../src/core/editing/schema/hooks-schema';
import { command, settings } from '../../../support/cli.mjs';

function open(strict, text) {
  const service = getLanguageService({});
  const schema = JSON.parse(JSON.stringify(hooksSchema('settings', strict)));
  service.configure({ allowComments: false, schemas: [{ uri: 'schema://hooks', fileMatch: ['*'], schema }] });
  const document = TextDocument.create('file:///settings.json', 'json', 1, text);
  return { service, document, json: service.parseJSONDocument(document) };
}

async function complaints(strict, value) {
  const { service, document, json } = open(strict, typeof value === 'string' ? value : JSON.stringify(value));
  return (await service.doValidation(document, json)).map(({ message }) => message);
}

it("rejects nothing in the editor's variant", async () => {
  for (const value of fc.sample(fc.jsonValue({ maxDepth: 2 }), { seed: 3, numRuns: 15 })) {
    const handlers = [value, { type: value }, command(value, { timeout: value, onFailure: value })];
    const hooks = { Stop: value, Other: value, PreToolUse: [value, { matcher: value, hooks: handlers }] };
    expect(await complaints(false, { hooks, disableAllHooks: value })).toEqual([]);
  }
  expect(await complaints(false, '{ // mine\n"hooks": {},}')).toEqual([]);
});

it('holds hooks to the spec in the strict variant, and leaves other keys open', async () => {
  expect(await complaints(true, { ...settings('PreToolUse', command('a', { timeout: 5 }), 'Bash'), model: 1 })).toEqual(
    [],
  );
  const faults = [
    settings('PreTool', command('a')),
    settings('Stop', { type: 'command' }),
    settings('Stop', command('a', { timeout: '5' })),
    settings('SessionStart', { type: 'prompt', prompt: 'a' }),
    { hooks: { Stop: [command('a')] } },
  ];
  for (const value of faults) expect(await complaints(true, value)).toHaveLength(1);
});

it('is bound to the files in which the server leaves it to describe keys', () => {
  for (const [kind, fileMatch] of Object.entries(SCHEMA_BINDINGS)) {
    expect(manifest.contributes.jsonValidation).toContainEqual({ fileMatch, url: `./dist/schemas/${kind}.json` });
  }
  expect(
    ['/etc/managed-settings.d/a.json', 'C:\\a\\.claude\\settings.json', '/a/settings.json'].map(hasSchema),
  ).toEqual([true, true, false]);
});
