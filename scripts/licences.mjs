import fs from 'node:fs';

/** The licence of every package that has a file among a bundle's inputs. */
export function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap(input => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...folders].sort().map(folder => {
    const { name, version, license, author, repository } = JSON.parse(
      fs.readFileSync(`${folder}/package.json`, 'utf8'),
    );
    const files = fs.readdirSync(folder).filter(file => /^licen[cs]e/i.test(file));
    const texts = files.map(file => fs.readFileSync(`${folder}/${file}`, 'utf8').trim());
    const credit = `By ${author?.name ?? author}. The package has no licence file: see ${repository?.url ?? repository}.`;
    return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [credit])].join('\n\n');
  });
}

export function writeLicences(inputs) {
  const rule = `\n\n${'='.repeat(79)}\n\n`;
  fs.writeFileSync(
    'dist/THIRD-PARTY-LICENSES.txt',
    `${['Hookwright bundles these packages.', ...licencesOf(inputs)].join(rule)}\n`,
  );
}
