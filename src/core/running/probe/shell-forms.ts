import { BUILTINS } from '../../configuration/commands/command-line';
import { hereDocument, isBare, quoted } from '../../configuration/commands/quoting';
import { causedBy } from './causes';
import { bash, type RowOptions, type Variant } from './row';
import { insertAt, replace, respelled, type Respelling, type Script, type ScriptCommand } from './script';

const wrappedIn =
  (wrapper: string): Respelling =>
  ({ node: { name, prefix }, program }) => {
    if (!name || BUILTINS.has(name.value) || BUILTINS.has(program) || wrapper.split(' ')[0] === name.value) return [];
    // sudo would drop the variables.
    return wrapper === 'sudo' && prefix.length ? [] : [insertAt(name.pos, `${wrapper} `)];
  };

const wholePath =
  (locate: RowOptions['locate']): Respelling =>
  ({ name, program }) => {
    const path = name.text === program && !BUILTINS.has(program) && locate?.(program);
    return path && isBare(path) ? [replace(name, path)] : [];
  };

const inQuotes =
  (choose: (step: ScriptCommand) => ScriptCommand['args']): Respelling =>
  step =>
    choose(step).flatMap(word => (isBare(word.text) ? replace(word, `"${word.text}"`) : []));

const lineContinued: Respelling = ({ args }) => {
  const word = args.find(({ text }) => text.startsWith('-')) ?? args.at(-1);
  return word ? [insertAt(word.pos, '\\\n  ')] : [];
};

/** The last argument of a lone command comes from stdin. */
function throughXargs({ text, steps: [step, ...others], isPipeline }: Script): Variant[] {
  const last = step?.args.at(-1);
  if (!step || !last || others.length > 0 || !isPipeline || last.end !== text.length) return [];
  const isPlain = step.name.pos === 0 && !BUILTINS.has(step.program) && isBare(last.text) && !last.text.startsWith('-');
  return isPlain ? [bash('through xargs', `echo ${last.text} | xargs ${text.slice(0, last.pos).trimEnd()}`)] : [];
}

/** Spellings that the shell itself makes equal, whatever the program. */
export function shellForms(script: Script, { locate }: RowOptions): Variant[] {
  const { text, steps, isPipeline, isOpenEnded } = script;
  const forms = (respellings: Record<string, Respelling>) =>
    Object.entries(respellings).map(([label, respelling]) => bash(label, respelled(script, respelling)));
  const inOtherWords = forms({
    'extra spaces': ({ args }) => args.map(({ pos }) => insertAt(pos, ' ')),
    'flags in quotes': inQuotes(({ args }) => args.filter(word => word.text.startsWith('-'))),
    'last argument in quotes': inQuotes(({ args }) => args.slice(-1)),
    'backslash before the program': ({ name }) => (/^[a-z][\w.-]*$/.test(name.text) ? [insertAt(name.pos, '\\')] : []),
    'whole path of the program': wholePath(locate),
    'across a line continuation': lineContinued,
  });
  const wrapped = forms({
    'after a variable': ({ node }) => [insertAt(node.pos, 'SAMPLE=1 ')],
    'under sudo': wrappedIn('sudo'),
    'under env': wrappedIn('env'),
    'under command': wrappedIn('command'),
    'under nohup': wrappedIn('nohup'),
    'under timeout': wrappedIn('timeout 60'),
  });
  const closed = isOpenEnded ? text : `${text}\n`;
  const inner = text.startsWith('(') ? ` ${closed} ` : closed;
  const placed = [
    ...wrapped,
    bash('in bash -c', `bash -c ${quoted(text)}`),
    bash('in eval', `eval ${quoted(text)}`),
    bash('in a here-document for bash', hereDocument('bash', text)),
    bash('after cd', `cd . && ${text}`),
    bash('on a second line', `echo start\n${text}`),
    bash('in an if', `if true; then\n${text}\nfi`),
    bash('in a subshell', `(${inner})`),
    bash('in a substitution', `echo "$(${inner})"`),
    ...(isOpenEnded
      ? [bash('before another command', `${text}; echo done`), bash('before a pipe', `${text} | cat`)]
      : []),
    ...(isPipeline && steps.length
      ? [
          bash('after a pipe', `true | ${text}`),
          bash('after ||', `false || ${text}`),
          bash('under time', `time ${text}`),
        ]
      : []),
    ...throughXargs(script),
  ];
  return [...causedBy('quoting', inOtherWords), ...causedBy('position', placed)];
}
