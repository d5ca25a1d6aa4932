import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { pathWithout } from '../../src/node/run/run-one';
import { placeWith } from '../support/cli.mjs';

it('hides a program under each name of its folder, and links the rest of that folder once', () => {
  const files = { 'usr/jq': '', 'usr/sed': '', 'other/awk': '' };
  const { project } = placeWith({ files, executable: Object.keys(files) });
  fs.symlinkSync(`${project}/usr`, `${project}/bin`);
  const original = ['usr', 'other', 'bin'].map(name => `${project}/${name}`).join(path.delimiter);

  const folders = pathWithout(['jq'], original, `${project}/links`, 'linux').split(path.delimiter);
  expect(folders.map(folder => fs.readdirSync(folder))).toEqual([['sed'], ['awk']]);
});
