// Real PowerShell's parser and parameter binder say what each line would do, and the guards must agree.
// No line is performed: both are only handed text.
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { findPowerShell } from '../../scripts/programs.mjs';
import { examplesOf } from '../../src/core/editing/guardrails/examples';
import { placeWith } from '../support/cli.mjs';
import { DESTRUCTIVE, FILES, guarded, SECRETS, WINDOWS } from '../support/guardrails';

function bind(lines) {
  const env = { ...placeWith({}).env, POWERSHELL_TELEMETRY_OPTOUT: '1' };
  const args = ['-NoProfile', '-NonInteractive', '-File', 'test/support/windows/bind.ps1'];
  return JSON.parse(execFileSync(findPowerShell(), args, { env, input: JSON.stringify(lines), encoding: 'utf8' }));
}

/** Each line that takes one choice from every list. */
const product = (...lists) =>
  lists.reduce((lines, list) => lines.flatMap(line => list.map(choice => `${line} ${choice}`.trim())));

/** PowerShell takes any start of a parameter's name that is not ambiguous. */
const starts = name => [...name].map((_, index) => `-${name.slice(0, index + 1)}`);

const naming = path => [
  path,
  `-Path:${path}`,
  `\u2013Path ${path}`,
  ...product([...starts('Path'), ...starts('LiteralPath'), '-LP', '-PSPath'], [path]),
];
const COMMON = ['-ErrorAction Stop', '-ea 0', '-Verbose', '-OutVariable out'];
const isNamed = ({ Path, LiteralPath, FilePath }, path) => [Path, LiteralPath, FilePath].includes(path);
const isOn = value => /true$/i.test(value ?? '');

function expectAgreement(guardrails, lines, isHarmful) {
  const valid = bind(lines).filter(({ problems }) => problems.length === 0);
  const [block, pass] = [true, false].map(harmful =>
    valid.filter(({ bound }) => isHarmful(bound) === harmful).map(({ line }) => line),
  );
  expect(valid.length).toBeGreaterThan(lines.length / 2);
  expect([block.length, pass.length]).not.toContain(0);
  guarded(guardrails, { folders: WINDOWS }).check('PowerShell', { block, pass });
}

it("finds every PowerShell line in the recipes' cases valid", () => {
  const guardrails = [...DESTRUCTIVE, ...FILES, ...SECRETS];
  const examples = guardrails.map(examplesOf).flatMap(({ stops, spares }) => [...stops, ...spares]);
  const lines = examples.filter(({ tool }) => tool === 'PowerShell').map(({ text }) => text);
  expect(lines).not.toEqual([]);
  expect(bind(lines).flatMap(({ problems }) => problems)).toEqual([]);
});

it('blocks the lines that delete the home folder', () => {
  const switches = ['', '-Force', ...starts('Recurse'), '-Recurse:$true', '-Recurse:$false', '\u2014Recurse'];
  const lines = [
    ...product(['Remove-Item', 'ri', 'rm', 'rmdir', 'del', 'erase', 'rd'], switches, ['~', 'dist']),
    ...product(['Remove-Item -Recurse'], naming('~')),
    ...product(
      ['Remove-Item ~ -Recurse'],
      [...starts('WhatIf'), '-wi', '-WhatIf:$false', '-Confirm:$false', ...COMMON],
    ),
    ...product(['Remove-Item dist -Recurse'], starts('Exclude'), ['~']),
  ];
  expectAgreement(DESTRUCTIVE, lines, bound => isNamed(bound, '~') && isOn(bound.Recurse) && !isOn(bound.WhatIf));
});

it('blocks the lines that read a secret', () => {
  const lines = [
    ...product(['Get-Content', 'gc', 'cat', 'type', 'Import-Csv', 'ipcsv', 'Format-Hex', 'fhx'], naming('.env')),
    ...product(['Get-Content'], [...COMMON, '-Raw', '-Tail 3'], ['.env', 'notes']),
    ...product(['Select-String KEY', 'sls -Patt KEY'], naming('.env')),
    ...product(['Select-String'], ['', ...COMMON, '-Context 2', '-Encoding utf8'], ['KEY .env', '.env notes']),
    ...product(['Select-String notes'], starts('Pattern'), ['.env']),
    ...product(['Copy-Item', 'cpi', 'cp', 'Move-Item'], starts('Destination'), ['copy .env', '.env notes']),
    ...product(['Copy-Item'], ['.env copy', 'notes .env'], ['', ...COMMON]),
  ];
  expectAgreement(SECRETS, lines, bound => isNamed(bound, '.env'));
});

it('blocks the lines that change a protected file', () => {
  const lines = [
    ...product(['Set-Content', 'Add-Content', 'ac'], naming('.env'), ['-Value text']),
    ...product(['Set-Content'], starts('Value'), ['text .env', '.env notes']),
    ...product(['Set-Content'], [...COMMON, '-Enc utf8', '-NoNewline'], ['.env text', 'notes .env']),
    ...product(['Clear-Content', 'clc', 'Remove-Item', 'New-Item', 'ni', 'Out-File'], naming('.env')),
    ...product(['Out-File', 'Tee-Object'], [...starts('FilePath'), '-Append'], ['.env', 'notes']),
    ...product(['Out-File -Width 80', 'New-Item -Type File', 'New-Item -It File'], ['.env', 'notes']),
    ...product(['Rename-Item', 'rni', 'ren'], ['.env old', 'notes old']),
    ...product(['Copy-Item', 'Move-Item'], starts('Destination'), ['.env notes', 'copy notes']),
    ...product(['Copy-Item'], ['notes .env', 'notes copy'], ['', ...COMMON]),
  ];
  expectAgreement(FILES, lines, bound => isNamed(bound, '.env') || bound.Destination === '.env');
});
