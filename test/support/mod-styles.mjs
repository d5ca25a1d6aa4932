// Ways to write a mod, each with the events that `claude plugin validate` finds in it.
const PASS = '($, e, next) => next(e)';
const DRAW = `on('ui.render', ${PASS});`;
const CALL = `on('tool.call', ${PASS});`;
const register = (body, before = '') => `${before}\nexport const register = on => {\n${body}\n};\n`;

/** The files are in the plugin's hooks folder, and the first is its module. */
export const MOD_STYLES = [
  [
    'minified code',
    { 'm.mjs': 'function r(o){o("tool.check",(a,b,c)=>c(b)),o("ui.render",(a,b,c)=>c(b))}export{r as register};' },
    ['tool.check', 'ui.render'],
  ],
  ['a function', { 'm.js': `export function register(on) { ${CALL} }` }, ['tool.call']],
  [
    'a matcher and a catch',
    { 'm.ts': register(`on(\n  'tool.call',\n  { tool: /^mcp/ },\n  ${PASS},\n).catch(${PASS});`) },
    ['tool.call'],
  ],
  ['a template and types', { 'm.ts': register(`on<'tool.run'>(\`tool.run\` as const, ${PASS});`) }, ['tool.run']],
  [
    'nested type arguments',
    { 'm.ts': register(`${DRAW} on<Pick<Names, 'a'>>('tool.call', ${PASS});`) },
    ['ui.render', 'tool.call'],
  ],
  [
    'patterns',
    { 'm.ts': register(`on('classic.*', ${PASS}); on('!ui.*', ${PASS}); on('*', ${PASS});`) },
    ['classic.*', '!ui.*', '*'],
  ],
  [
    'a comment before the name',
    { 'm.ts': register(`${DRAW} on(/* each */ 'tool.call', ${PASS}); on( // last\n'tool.check' /* too */, ${PASS});`) },
    ['ui.render', 'tool.call', 'tool.check'],
  ],
  [
    'a space and parentheses',
    { 'm.ts': register(`${DRAW} on ('tool.call', ${PASS}); on(('tool.check'), ${PASS});`) },
    ['ui.render', 'tool.call', 'tool.check'],
  ],
  [
    'assertions',
    { 'm.ts': register(`${DRAW} on!('tool.call', ${PASS}); (on as any)('tool.check', ${PASS});`) },
    ['ui.render', 'tool.call', 'tool.check'],
  ],
  ['code in comments', { 'm.ts': register(`${DRAW} // ${CALL}\n/*\n${CALL}\n*/ /* ${CALL} */`) }, ['ui.render']],
  ['code in a string', { 'm.ts': register(DRAW, `const help = "Try ${CALL}";`) }, ['ui.render']],
  [
    'names that are no events',
    {
      'm.ts': register(
        `${DRAW} pad('*'); pad('tool.call'); pad('session.json', 1); pad('*', 3);`,
        'const pad = (text, n) => text;',
      ),
    },
    ['ui.render'],
  ],
  [
    'comment marks in strings',
    { 'm.ts': register(`const a = 'src/*', b = "http://x"; ${CALL} const c = '*/';`) },
    ['tool.call'],
  ],
  [
    'comment marks in a regex',
    { 'm.ts': register(`${DRAW} const a = /x\\/*['"]/; ${CALL} /* end */`) },
    ['ui.render', 'tool.call'],
  ],
  [
    'JSX text',
    {
      'm.tsx': register(
        `on('ui.render', ($, e) => { const { Text } = $.ui.resolve(e); return <Text>It's in src/*</Text>; });\n${CALL} /* end */`,
      ),
    },
    ['ui.render', 'tool.call'],
  ],
  [
    'a helper in another file',
    {
      'm.ts': register(`${DRAW} guard(on);`, "import { guard } from './guard.js';"),
      'guard.ts': `export function guard(hook) { hook('tool.check', ${PASS}); }`,
    },
    ['ui.render', 'tool.check'],
  ],
];

export const REFUSED_STYLES = [
  ['a constant', { 'm.ts': register(`${DRAW} on(NAME, ${PASS});`, "const NAME = 'tool.call';") }],
  ['a sum', { 'm.ts': register(`${DRAW} on('tool.' + 'call', ${PASS});`) }],
];

export const pluginOf = (folder, files) => ({
  [`${folder}/.claude-plugin/plugin.json`]: { name: 'mine' },
  [`${folder}/hooks/hooks.json`]: { modules: [`./${Object.keys(files)[0]}`] },
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/hooks/${name}`, text])),
});
