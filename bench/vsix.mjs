import fs from 'node:fs';

export function measure() {
  const { size } = fs.statSync('hookwright.vsix');
  return [
    { work: 'The .vsix', figure: `${Math.round(size / 1000)} kB`, target: 'under 1.5 MB', holds: size < 1_500_000 },
  ];
}
