// Lists every place in a file at which a value can stand, from the TypeScript type of the file.
import ts from 'typescript';
import { HOLE } from './questions.mjs';

/** Good values for the required strings and numbers that take only some. */
const EXAMPLES = {
  path: '/a',
  url: 'https://a.invalid/',
  domain: 'a.invalid',
  accessKeyIdVar: 'A',
  secretAccessKeyVar: 'B',
  plugins: [],
};
/** Settings that are not looked into, since they repeat another key or name things to fetch. */
const SHALLOW = /^(additionalMarketplaces|allowedMarketplaces|extraKnownMarketplaces\.a\.source|.*\.plugins\.0)$/;

/** Each place is `[template, good]`: the smallest file that has the place, with a hole there, and its good values. */
export function placesIn(file, typeName) {
  const program = ts.createProgram([file], { strict: true, noResolve: true, types: [], lib: ['lib.es5.d.ts'] });
  const checker = program.getTypeChecker();
  const declaration = program.getSourceFile(file)?.statements.find(({ name }) => name?.text === typeName);
  if (!declaration) throw new Error(`${file} does not declare ${typeName}.`);

  const choices = type => (type.isUnion() ? type.types : [type]).filter(one => !(one.flags & ts.TypeFlags.Undefined));
  const isList = type => checker.isArrayType(type) || checker.isTupleType(type);
  const isRecord = type => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) && !isList(type);
  const itemOf = type => checker.getTypeArguments(type)[0];

  function example(type, key) {
    if (type.isLiteral()) return type.value;
    if (Object.hasOwn(EXAMPLES, key)) return EXAMPLES[key];
    if (type.flags & ts.TypeFlags.BooleanLiteral) return checker.typeToString(type) === 'true';
    if (type.flags & ts.TypeFlags.Number) return 1;
    if (isList(type)) return [example(choices(itemOf(type))[0], key)];
    if (!isRecord(type)) return 'x';
    const required = type.getProperties().filter(({ flags }) => !(flags & ts.SymbolFlags.Optional));
    return Object.fromEntries(
      required.map(one => [one.name, example(choices(checker.getTypeOfSymbol(one))[0], one.name)]),
    );
  }

  const places = new Map();
  function visit(type, path, around) {
    // The sweep's own hook stands there, and listings.json has the faults of hooks.
    if (typeName === 'Settings' && path[0] === 'hooks') return;
    const template = JSON.stringify(around(HOLE));
    const good = choices(type).map(one => example(one, path.at(-1)));
    if (path.length > 0) places.set(template, [...(places.get(template) ?? []), ...good]);
    if (SHALLOW.test(path.join('.')) && typeName === 'Settings') return;
    for (const one of choices(type)) {
      if (isList(one)) visit(itemOf(one), [...path, 0], value => around([value]));
      if (!isRecord(one)) continue;
      const members = one.getProperties().map(member => [member.name, checker.getTypeOfSymbol(member)]);
      const entries = members.length === 0 && one.getStringIndexType();
      const put = key => value => around({ ...example(one), [key]: value });
      for (const [key, inner] of entries ? [['a', entries]] : members) visit(inner, [...path, key], put(key));
      for (const key of entries ? ['a-b', 'two words'] : ['unknownKey'])
        places.set(JSON.stringify(put(key)(HOLE)), entries ? [example(choices(entries)[0])] : []);
    }
  }
  visit(checker.getTypeAtLocation(declaration), [], value => value);
  return [...places].map(([template, good]) => [JSON.parse(template), good]);
}
