import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'pathe';
import { expect, test } from 'vitest';

/** Each module of the product, without its extension, with those that it imports. Imports of types count too. */
function importGraph() {
  const files = ['src', 'webview']
    .flatMap(folder => readdirSync(folder, { recursive: true }).map(name => join(folder, String(name))))
    .filter(file => /\.tsx?$/.test(file));
  const moduleOf = path => path.replace(/(\/index)?(\.tsx?)?$/, '');
  const importsOf = file =>
    [...readFileSync(file, 'utf8').matchAll(/\b(?:from |import[ (])'(\.[^']*)'/g)].map(([, path]) =>
      moduleOf(join(dirname(file), path)),
    );
  return new Map(files.map(file => [moduleOf(file), importsOf(file)]));
}

function cyclesIn(graph) {
  const cycles = [];
  const done = new Set();
  const visit = (module, trail) => {
    if (trail.includes(module)) return cycles.push([...trail.slice(trail.indexOf(module)), module].join(' > '));
    if (done.has(module)) return;
    for (const imported of graph.get(module) ?? []) visit(imported, [...trail, module]);
    done.add(module);
  };
  for (const module of graph.keys()) visit(module, []);
  return cycles;
}

test('a cycle is found and named', () => {
  const graph = new Map(Object.entries({ a: ['b', 'c'], b: ['c'], c: ['d'], d: ['b'] }));
  expect(cyclesIn(graph)).toEqual(['b > c > d > b']);
});

test('no module imports itself, however indirectly', () => {
  const graph = importGraph();
  expect(graph.get('src/core/spec/events')).toContain('src/core/spec/event-spec');
  expect(cyclesIn(graph)).toEqual([]);
});
