// The variables that a call relies on without making sure that they have a value.

const USE = /(?:\$\{?(?:env:)?|%(?=\w+%))([a-z]\w*)/gi;
/** Windows sets these for every program. */
const ALWAYS_SET = /^(TEMP|TMP|(LOCAL)?APPDATA|PROGRAMDATA)$/i;
const STOPS_AT_UNSET = /\b(set|(ba|z)?sh) +(-\w+ +)*-([a-z]*u|o +nounset)|\bSet-StrictMode\b/;
const CHECKS = [
  /\$\{(\w+):?\?/g,
  // Without quotes, [ -n $A ] is true of an empty variable.
  /(?:\[\[ +(?:! +)?-[nzde] +"?|-[nzde] +")\$\{?(\w+)(?::?-)?\}?[" ]/g,
  /(?:\bif *\( *(?:!|-not +)?|\bTest-Path +(?:-\w+ +)?)\$(?:env:)?(\w+)[ )]/gi,
];

/** It may name too many: a variable that the call sets, or that stands in single quotes. */
export function uncheckedVariables(code: string): string[] {
  if (STOPS_AT_UNSET.test(code)) return [];
  const namesBy = (pattern: RegExp) => [...code.matchAll(pattern)].map(([, name = '']) => name);
  const checked = new Set(CHECKS.flatMap(namesBy));
  return namesBy(USE).filter(name => !checked.has(name) && !ALWAYS_SET.test(name));
}
