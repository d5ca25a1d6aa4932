import { expect, it } from 'vitest';
import { writtenNames } from '../../../src/core/running/cases/written-names';

it.for([
  ['bash', 'F="$DIR/.claude/seen" # once\ntouch "$F"', ['seen']],
  ['bash', 'D=$(pwd)/.claude/state; mkdir -p "$D"; echo 1 >> "${D}/$ID"', ['state']],
  ['bash', 'F="${STATE:-.claude/n.json}"\njq . "$F" > "$F.tmp" && mv "$F.tmp" "$F"', ['n.json']],
  ['bash', 'grep -f .claude/list.txt 2>/dev/null | tee -a .claude/calls', ['calls']],
  ['bash', 'MOST="$(cat .claude/most)"; (( n > $MOST )) && echo "a -> b.txt" >&2', []],
  ['bash', 'mkdir -p a b 2>/dev/null || echo "Never touch list.txt"', ['a', 'b']],
  ['bash', '# echo a > list.txt\nmkdir -p "$P/.claude"; cp .claude/list.txt "$OUT"', []],
  [
    'javascript',
    "const file = join(root, '.claude', 'n.json');\nfs.writeFileSync(file, read('list.txt'));",
    ['n.json'],
  ],
  [
    'javascript',
    "mkdirSync(join(root, 'state'), { recursive: true }); appendFileSync(`${dir}/log`, a)",
    ['state', 'log'],
  ],
  ['javascript', "const most = load('most.json');\nif (n > most) fs.openSync('list.txt', 'r');", []],
  ['python', 'SEEN = ROOT / ".claude" / "seen"\nif not SEEN.exists():\n    SEEN.touch()', ['seen']],
  ['python', 'with open(os.path.join(root, "n.json"), "w") as f, open("list.txt") as g:\n    pass', ['n.json']],
  ['python', 'open(ROOT / "my notes" / "déjà vu.txt", "a")\nopen(ROOT / "my notes" / "n", "a")', ['déjà vu.txt', 'n']],
  ['python', 'D = Path("state")\nD.mkdir(exist_ok=True)\n(D / "last").write_text("a")', ['state', 'last']],
])('finds what %s writes in %j', ([language, text, names]) => {
  expect([...writtenNames([{ units: [{ language, text }] }])]).toEqual(names);
});
