import { powerShellWord } from '../../configuration/commands/quoting';
import { causedBy } from './causes';
import { bash, powerShell, type Variant } from './row';
import { literalOf, type Script } from './script';

/** Programs that take the same arguments from either shell, on Windows too. */
const PORTABLE = new Set(
  `git gh npm npx pnpm yarn node pip uv cargo go dotnet docker kubectl helm terraform aws az gcloud psql mysql
  sqlite3`.split(/\s+/),
);

/** The same act through the PowerShell tool, where there is a sure way to write it. */
export function inPowerShell({ steps, isPipeline }: Script): Variant[] {
  const [step, ...others] = steps;
  if (!step || others.length || !isPipeline) return [];
  const { node, name, program, args } = step;
  const values = args.flatMap(word => literalOf(word) ?? []);
  const isPlain = node.name === name && !node.prefix.length && !node.redirects.length && values.length === args.length;
  // Windows PowerShell drops empty arguments and double quotes on their way to a program.
  if (!isPlain || values.some(value => !value || value.includes('"'))) return [];
  const command = program === 'rm' ? removeItem(values) : portable(program, values);
  return command ? [powerShell('the PowerShell tool', command)] : [];
}

function portable(program: string, args: string[]): string | undefined {
  const isSame = PORTABLE.has(program) && !args.some(arg => arg.startsWith('~'));
  return isSame ? [program, ...args.map(powerShellWord)].join(' ') : undefined;
}

function removeItem(args: string[]): string | undefined {
  const flags = args.filter(arg => arg.startsWith('-'));
  const paths = args.filter(arg => !arg.startsWith('-'));
  if (!paths.length || !flags.every(flag => /^-([rRf]+|-recursive|-force)$/.test(flag))) return undefined;
  const has = (pattern: RegExp, parameter: string) => (flags.some(flag => pattern.test(flag)) ? [parameter] : []);
  const parameters = [...has(/^-(f*r|-recursive)/i, '-Recurse'), ...has(/^-(r*f|-force)/i, '-Force')];
  // Unlike rm, Remove-Item would really delete the root folder, so a careless hook must not be handed that.
  const isRoot = paths.some(path => /^\/+$/.test(path));
  return isRoot ? undefined : ['Remove-Item', ...parameters, paths.map(powerShellWord).join(', ')].join(' ');
}

const ALIASES: Record<string, string> = {
  'remove-item': 'ri',
  'get-content': 'gc',
  'stop-process': 'spps',
  'invoke-expression': 'iex',
  'invoke-webrequest': 'iwr',
  'invoke-restmethod': 'irm',
};

/** Other spellings of a PowerShell command. It is not parsed, so words are changed only in one without punctuation. */
export function powerShellForms(command: string): Variant[] {
  const text = command.trim();
  const around = causedBy('position', [
    powerShell('after cd', `Set-Location .; ${text}`),
    powerShell('on a second line', `Write-Output start\n${text}`),
    powerShell('in a script block', `& {\n${text}\n}`),
  ]);
  if (!/^[a-z][\w ./\\:~=-]*$/i.test(text)) return around;

  const [name = '', ...args] = text.split(/ +/);
  const line = (label: string, ...words: string[]) => powerShell(label, words.join(' '));
  const alias = Object.entries(ALIASES).find(([cmdlet]) => cmdlet === name.toLowerCase())?.[1];
  const spaced = [
    powerShell('extra spaces', [name, ...args].join('  ')),
    line('with the call operator', '&', `'${name}'`, ...args),
    ...(args.length ? [line('across a line continuation', name, '`\n ', ...args)] : []),
  ];
  const forms = [
    ...causedBy('quoting', spaced),
    ...(alias
      ? causedBy('synonym', [line('an alias', alias, ...args), line('in lower case', name.toLowerCase(), ...args)])
      : []),
    ...(PORTABLE.has(name) && !/[\\~]/.test(text) ? causedBy('tool', [bash('the Bash tool', text)]) : []),
  ];
  if (alias !== 'ri') return [...around, ...forms];

  const isSwitch = (arg: string) => /^-(Recurse|Force)$/i.test(arg);
  return [
    ...around,
    ...forms,
    ...causedBy('flags', [
      line('flag moved', name, ...args.filter(arg => !isSwitch(arg)), ...args.filter(isSwitch).reverse()),
      line('short flag', name, ...args.map(arg => (isSwitch(arg) ? arg.slice(0, 4) : arg))),
    ]),
  ];
}
