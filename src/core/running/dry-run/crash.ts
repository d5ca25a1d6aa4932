/** Last lines of stderr that come from an interpreter or a tool that gave up, and not from the hook's author. */
const CRASHES = [
  /^(?:.*sh|[./].*): (?:-c: )?(?:line )?\d+: /,
  /^\S*python[\d.]*(?:\.exe)?: can't open file /,
  /^(?:\S*\/)?(?:jq|[ef]?grep|[gm]?awk|sed|ls|diff|sort|tar|test|\[): /,
  /^Use jq --help/,
  /^Try '\w+ --help'/,
  /^\S+: error: (?:the following arguments|unrecognized arguments|argument )/,
  /^Can't open perl script /,
  /^error: Failed to spawn: |^\s*Caused by: No such file or directory/,
  /^make: \*\*\* No (?:rule to make target|targets specified)/,
];

/** In `ls dist/app.js || exit 2`, the complaint of `ls` is the reason for a block that was meant. */
const CHECKS_WITH_LS = /\bls [^;&|\n]*\|\|\s*(exit 2|\{[^}]*exit 2)\b/;

/** Many programs exit 2 on a mistake in how they were called. This is the line that says so, if stderr ends in one. */
export function crashIn(stderr: string, command: string): string | undefined {
  const lines = stderr.trim().split('\n');
  const last = lines.at(-1)?.slice(0, 500) ?? '';
  if (/^ls: cannot access |^ls: .*No such file/.test(last) && CHECKS_WITH_LS.test(command)) return undefined;
  const panic = lines.some(line => /^goroutine \d+ \[running\]/.test(line)) ? lines[0] : undefined;
  return CRASHES.some(pattern => pattern.test(last)) ? last.trim() : panic;
}
