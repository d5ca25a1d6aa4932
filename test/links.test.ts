import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';

const CODE_BLOCK = /^ *(`{3,})[^]*?^ *\1$/gm;
const CODE_SPAN = /(`+).+?\1/g;
const LINK = /\]\(([^)\s]+)\)/g;
const HAS_SCHEME = /^[a-z]+:/;

const proseOf = file => fs.readFileSync(file, 'utf8').replace(CODE_BLOCK, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = file =>
  [...proseOf(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(page, link) {
  const [name, anchor] = link.split('#');
  const target = name ? path.join(path.dirname(page), decodeURI(name)) : page;
  return fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

it('links only to files and headings that exist, in all tracked Markdown', () => {
  const pages = execFileSync('git', ['ls-files', '*.md', ':!test/fixtures'], { encoding: 'utf8' }).trim().split('\n');
  const links = pages.flatMap(page =>
    [...proseOf(page).replace(CODE_SPAN, '').matchAll(LINK)].map(([, link]) => ({ page, link })),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ page, link }) => !HAS_SCHEME.test(link) && !resolves(page, link))).toEqual([]);
});
