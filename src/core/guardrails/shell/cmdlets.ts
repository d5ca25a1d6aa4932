// Spells out a cmdlet's name and parameters, which PowerShell lets you shorten.
import { own, sameFor } from '../../spec/shape';

/** With the commands of cmd.exe that do the same. */
const ALIASES: Record<string, string> = {
  ...sameFor('ri rm rmdir rd del erase', 'Remove-Item'),
  ...sameFor('gc cat type', 'Get-Content'),
  ...sameFor('cp cpi copy', 'Copy-Item'),
  ...sameFor('mv mi move', 'Move-Item'),
  ...sameFor('ren rni', 'Rename-Item'),
  ...sameFor('gci dir ls', 'Get-ChildItem'),
  ...sameFor('cd chdir sl', 'Set-Location'),
  ...sameFor('echo write', 'Write-Output'),
  ...sameFor('start saps', 'Start-Process'),
  ...sameFor('iwr irm invoke-restmethod', 'Invoke-WebRequest'),
  ...sameFor('? where', 'Where-Object'),
  ...{ ac: 'Add-Content', sc: 'Set-Content', clc: 'Clear-Content', ni: 'New-Item', gi: 'Get-Item', tee: 'Tee-Object' },
  ...{ sls: 'Select-String', ipcsv: 'Import-Csv', epcsv: 'Export-Csv', fhx: 'Format-Hex', iex: 'Invoke-Expression' },
  ...{ select: 'Select-Object', sort: 'Sort-Object', gcm: 'Get-Command', gl: 'Get-Location' },
};
const FILE_CMDLET = /^\w+-(item|content|string|file|object|csv|hex|archive|childitem|location)$/i;
// Where a start fits several of these, PowerShell refuses it or means the first.
const PARAMETERS = `-Path -LiteralPath -Destination -Value -Pattern -Recurse -WhatIf -Encoding -Exclude -ErrorAction
  -ItemType -InputObject -Include -OutVariable -Confirm -Context -Width -Filter -FilePath -Force -Name -NewName -Append
  -Quiet -Depth -DestinationPath`.split(/\s+/);
const SHORT = {
  ...sameFor('-lp -pspath', '-LiteralPath'),
  ...{ '-wi': '-WhatIf', '-ea': '-ErrorAction', '-type': '-ItemType', '-rf': '-Recurse', '-fr': '-Recurse' },
  ...{ '/s': '-Recurse', '/q': '-Force', '/f': '-Force', '/y': '-Force', '-f': '-Force' },
};
/** Their values name no file. */
const BESIDE_THE_POINT = /^-(Encoding|ErrorAction|ItemType|OutVariable|Context|Width)$/;

function spelledOut(word: string): string {
  const written = word.toLowerCase();
  const whole = /^-[a-z]+$/.test(written) ? PARAMETERS.find(name => name.toLowerCase().startsWith(written)) : undefined;
  return own(SHORT, written) ?? whole ?? word;
}

/** The methods of .NET's File and Directory, by how their names start. */
const METHODS = {
  read: 'Get-Content',
  open: 'Get-Content',
  write: 'Set-Content',
  append: 'Add-Content',
  copy: 'Copy-Item',
  move: 'Move-Item',
  delete: 'Remove-Item',
};

function cmdletNamed(written: string): string {
  const name = written.toLowerCase();
  const method = /io\.(?:file|directory)\]::(read|open|write|append|copy|move|delete)/.exec(name)?.[1];
  return (method ? own(METHODS, method) : own(ALIASES, name)) ?? written;
}

/** With whole names, and without a switch that is turned off, as in -WhatIf:$false. */
export function asCmdlet([name = '', ...written]: string[]): string[] {
  const cmdlet = cmdletNamed(name);
  if (!FILE_CMDLET.test(cmdlet)) return [cmdlet, ...written];
  const args = written.map(spelledOut);
  const startsPair = (at: number) =>
    BESIDE_THE_POINT.test(args[at] ?? '') || (args[at]?.startsWith('-') && args[at + 1] === '$false');
  // As in -Context 2,3.
  const isSecondCount = (at: number) => args[at - 2] === '-Context' && /^\d+$/.test(args[at] ?? '');
  return [
    cmdlet,
    ...args.filter((arg, at) => arg !== '$true' && !startsPair(at) && !startsPair(at - 1) && !isSecondCount(at)),
  ];
}
