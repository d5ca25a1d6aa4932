import { entryOf, spanInString, type Node, type Span } from '../../../configuration/tree';
import { findSecret } from '../../../secrets/spans';
import type { Hit, Rule } from '../rule';
import { isShared } from './script-uses';

const strings = (node: Node): Node[] =>
  typeof node.value === 'string'
    ? [node]
    : (node.items ?? node.entries?.map(entry => entry.node) ?? []).flatMap(strings);

function secretIn(node: Node): Span | undefined {
  const text = String(node.value);
  const isKeyHeader = /^(?=.*\d)[\w+/=-]{20,}$/.test(text) && /key|token|secret/i.test(entryOf(node)?.key ?? '');
  return isKeyHeader ? { start: 0, end: text.length } : findSecret(text);
}

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  description: 'A token or a password written into a hook, in a file that others get too.',
  check: context =>
    (isShared(context) ? context.file.sites : []).flatMap(({ node, hook }) =>
      strings(node).flatMap((string): Hit | [] => {
        const secret = String(string.value).length >= 20 && secretIn(string);
        if (!secret) return [];
        return {
          span: spanInString(context.file.text, string, secret.start, secret.end),
          message: `This looks like a secret, and this file is shared. Take it from an environment variable${hook.written.type === 'http' ? ' that "allowedEnvVars" lists' : ''}, and replace it if it was ever committed.`,
        };
      }),
    ),
};
