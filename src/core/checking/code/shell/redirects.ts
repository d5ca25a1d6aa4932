import type { Redirection } from 'unbash';
import { own, sameFor } from '../../../spec/shape';
import type { Streams } from '../trace';
import { textOf, UNKNOWN } from '../value';
import type { Shell } from './shell';
import { withoutLastNewline, wordValue } from './words';

export const STREAM_FILES: Readonly<Record<string, 'stdout' | 'stderr'>> = {
  ...sameFor<'stdout'>('/dev/stdout /dev/fd/1', 'stdout'),
  ...sameFor<'stderr'>('/dev/stderr /dev/fd/2', 'stderr'),
};
const DESCRIPTORS: Readonly<Record<string, 'stdout' | 'stderr'>> = { 1: 'stdout', 2: 'stderr' };

/** The streams of a command, once its redirections are made in order. */
export function redirected(shell: Shell, redirects: readonly Redirection[]): Streams {
  const streams = { ...shell.trace.streams };
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const word = redirect.type === 'HereDoc' ? redirect.body : redirect.target;
    const value = word ? wordValue(shell, word) : UNKNOWN;
    const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : descriptor && -1;
    const target = textOf(value) ?? '';

    if (operator.startsWith('<')) {
      if (number || target === '/dev/stdin' || (operator === '<&' && target === '0')) continue;
      if (redirect.type === 'Redirect') shell.trace.opens(value, shell.place(redirect));
      const isText = redirect.type !== 'Redirect' || word?.text.startsWith('<(');
      streams.stdin = { given: isText ? withoutLastNewline(value) : UNKNOWN };
    } else {
      const copied = own(operator === '>&' ? DESCRIPTORS : STREAM_FILES, target);
      // Any other descriptor may be a copy of either stream.
      if (operator === '>&' && !copied && target !== '-') shell.trace.mayPrint(shell.place(redirect));
      if (/^(&?>|>\|)$/.test(operator) && !target.startsWith('/dev/')) shell.trace.reading.acts = true;
      const sink = copied ? streams[copied] : 'elsewhere';
      const stream = DESCRIPTORS[number ?? 1];
      if (stream) streams[stream] = sink;
      if (operator.startsWith('&')) streams.stderr = sink;
    }
  }
  return streams;
}
