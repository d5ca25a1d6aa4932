// Spelling out a cmdlet's parameters, which PowerShell lets you shorten.

const CMDLET =
  /^(\w+-(item|content|string|file|object|csv|hex|archive|childitem)|ri|rm|rmdir|rd|del|erase|gc|cat|type)$/;
const MORE_ALIASES = /^(ac|clc|ni|cp|cpi|copy|mv|mi|move|ren|rni|sls|gci|dir|ipcsv|fhx)$/;
// Where a start fits several of these, PowerShell refuses it or means the first.
const PARAMETERS = `-Path -LiteralPath -Destination -Value -Pattern -Recurse -WhatIf -Encoding -Exclude -ErrorAction
  -ItemType -InputObject -OutVariable -Confirm -Context -Width`.split(/\s+/);
const SHORT = {
  '-lp': '-LiteralPath',
  '-pspath': '-LiteralPath',
  '-wi': '-WhatIf',
  '-ea': '-ErrorAction',
  '-type': '-ItemType',
};
// Their values name no file.
const BESIDE_THE_POINT = /^-(Encoding|ErrorAction|ItemType|OutVariable|Context|Width)$/;

function spelledOut(word) {
  const written = word.toLowerCase();
  if (!/^-[a-z]+$/.test(written)) return word;
  return SHORT[written] ?? PARAMETERS.find(name => name.toLowerCase().startsWith(written)) ?? word;
}

/** With whole names, and without a switch that is turned off, as in -WhatIf:$false. */
export function cmdletArguments(program, written) {
  if (!CMDLET.test(program) && !MORE_ALIASES.test(program)) return written;
  const args = written.map(spelledOut);
  const startsPair = index =>
    BESIDE_THE_POINT.test(args[index]) || (/^-/.test(args[index]) && /^\$false$/i.test(args[index + 1]));
  // As in -Context 2,3.
  const isSecondCount = index => args[index - 2] === '-Context' && /^\d+$/.test(args[index]);
  return args.filter((_, index) => !startsPair(index) && !startsPair(index - 1) && !isSecondCount(index));
}
