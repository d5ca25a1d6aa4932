/** What Lezer's grammars lack, and means nothing here. Each is written over with a text of its length. */
const NOT_IN_THE_GRAMMAR: Record<'python' | 'javascript', [gap: RegExp, filling?: string][]> = {
  python: [
    [/yield(?<=^[ \t]+yield)(?=[ \t]*(#|$))/gm, 'pass'],
    // In an f-string, a backslash does not escape a doubled brace.
    [/\\(?=\{\{|\}\})/g],
    // The brackets of `with (folder / name).open() as file`.
    [/(?<=^[ \t]*with )\((?:[^()\n]|\([^()\n]*\))*\)(?=\.\w)/gm, '0'],
  ],
  javascript: [
    [/ {0,9}: *(unknown|any)(?<=\bcatch *\( *\w+ *: *\w+)/g],
    // The `value is` of a type guard. The type stays, so no bracket is lost.
    [/(?<=\): ?)\w+ is (?=.{0,200}(=>|[{<]$))/gm],
    // `export { type Call }`.
    [/\btype (?=\w)(?<=\bexport \{[^{}]{0,2000})/g],
    // Import attributes.
    [/(?<=\bfrom *["'][^"'\n]+["']) *(with|assert) *\{[^}\n]*\}/g],
  ],
};

export const withoutGaps = (text: string, language: 'python' | 'javascript'): string =>
  NOT_IN_THE_GRAMMAR[language].reduce(
    (kept, [gap, filling = '']) => kept.replace(gap, found => filling.padEnd(found.length)),
    text,
  );
