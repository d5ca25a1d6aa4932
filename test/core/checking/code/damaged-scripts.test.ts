import fc from 'fast-check';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { readHook } from '../../../../src/core/checking/code/read-hook';
import { parser } from '../../../../src/node/check/disk-facts';

const MISTAKES = JSON.parse(
  fs.readFileSync(new URL('../../../fixtures/script-mistakes.json', import.meta.url), 'utf8'),
);
const endingIn = extension =>
  MISTAKES.flatMap(({ wrong }) =>
    Object.entries(wrong).flatMap(([name, text]) => (name.endsWith(extension) ? text : [])),
  );

const PYTHON = `import json, re, sys
class Guard(Base):
    def run(self, *args, limit=3):
        with open(0) as source:
            data = json.load(source)
        match data.get("tool_name"):
            case "Bash" | "Edit": hits = [p for p in args if re.match(p, data["cwd"][:limit])]
            case _: return 0
        try:
            print(f"{hits!r} %s" % data, file=sys.stderr)
        except (KeyError, ValueError) as error:
            raise SystemExit(2)
        return 2 if hits else super().run()
sys.exit(Guard().run("a", *sys.argv[1:]))
`;

const TYPESCRIPT = `import fs, { readFileSync as read } from 'node:fs';
enum Code { Pass = 0, Block = 2 }
class Guard extends Base { constructor(private rules: RegExp[] = [/^a/]) { super(); } }
export default async function main({ tool_input: { command = '' }, ...rest }: Payload) {
  const seen = [];
  seen.push(seen, rest);
  for (const [index, rule] of new Guard().rules.entries()) if (rule.test(command)) return Code.Block;
  switch (rest?.tool_name) { case 'Bash': break; default: console.log(JSON.stringify({ reason: \`No: \${seen}\` })); }
}
try { main(JSON.parse(read(0, 'utf8'))).then(code => process.exit(code)); } catch { require('./hook'); }
`;

const SCRIPTS = { bash: endingIn('.sh'), python3: [PYTHON, ...endingIn('.py')], node: [TYPESCRIPT] };

/** Traces a hook whose script is `text`, as is any file that it loads. */
function trace(interpreter, text) {
  const command = `${interpreter} /project/hook.${{ bash: 'sh', python3: 'py', node: 'ts' }[interpreter]}`;
  const hook = { source: { path: '/project/.claude/settings.json', scope: 'project' } };
  const facts = { kindOf: () => 'file', read: () => text, parser };
  return readHook(hook, { type: 'command', command }, { project: '/project', home: '/home' }, facts);
}

/** Cuts a piece out, and puts a mark or a copy of another piece in its place. */
const damage = fc
  .tuple(
    fc.nat(),
    fc.nat(12),
    fc.oneof(fc.constantFrom('', ...'\n\r\t"\'`\\$(){}[]|&;:,.=*#é', '$(', '<<', 'constructor', '__proto__'), fc.nat()),
  )
  .map(([seed, length, filling]) => text => {
    const at = seed % (text.length + 1);
    const piece = typeof filling === 'string' ? filling : text.slice(filling % (text.length + 1)).slice(0, 30);
    return text.slice(0, at) + piece + text.slice(at + length);
  });

it.for(Object.entries(SCRIPTS))(
  'traces damaged scripts for %s, and points only into them',
  ([interpreter, scripts]) => {
    const damages = fc.array(damage, { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.constantFrom(...scripts), damages, (script, changes) => {
      const text = changes.reduce((changed, change) => change(changed), script);
      const { prints, exits, syntaxErrors, comparisons, reads } = trace(interpreter, text);
      const places = [...prints, ...exits, ...syntaxErrors, ...comparisons].map(({ at }) => at);
      for (const { start, end, file } of [...places, ...reads.flatMap(read => read.places)])
        expect(0 <= start && start <= end && end <= file.text.length, text).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  },
);

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

it.for([
  ['a script that sources itself twice', 'bash', 'exit 2 &\n. "$0"\n. "$0"'],
  ['a script that starts itself', 'bash', `exit 2 &\n${'bash "$0"\n'.repeat(9)}`],
  ['a text that doubles', 'bash', `a=x\n${'a=$a$a\n'.repeat(60)}exit 2`],
  ['a list that doubles', 'bash', `a=(x)\n${'a=("${a[@]}" "${a[@]}")\n'.repeat(60)}exit 2`],
  ['a long chain', 'bash', `${'a && b || '.repeat(60)}c\nexit 2`],
  ['calls that double', 'python3', `${times(40, n => `def f${n}(): f${n + 1}(); f${n + 1}()`)}\nf0()\nexit(2)`],
  ['a path that doubles', 'python3', `import os\na = "x"\n${'a = os.path.join(a, a)\n'.repeat(60)}exit(2)`],
  [
    'JSON that doubles',
    'node',
    `let a = f();\n${'a = JSON.stringify(a) + JSON.stringify(a);\n'.repeat(60)}if (a) process.exit(2);`,
  ],
  ['a list that holds itself', 'node', 'const a = []; a.push([a]); console.log(a.join()); process.exit(2);'],
  ['deep brackets', 'node', `${'('.repeat(5000)}1${')'.repeat(5000)}; process.exit(2);`],
])('reads %s, or says that it cannot', ([, interpreter, text]) => {
  const { exits, unread } = trace(interpreter, text);
  expect(exits.some(({ code }) => code === 2) || unread.length > 0).toBe(true);
});
