import type { HookFile } from '../../../configuration/hook-file';
import { fits } from '../../../configuration/misfit';
import type { LoadProblem } from '../../../configuration/problem';
import { pathTo } from '../../../configuration/tree';
import { shorten } from '../../../wording';
import type { Fix, Rule } from '../rule';
import { coerced, reporting } from './problems';

/** A version without its quotes, or a path that does not start with `./`. */
function inManifest({ node, expected }: LoadProblem, { source, text }: HookFile): Fix | undefined {
  if (source.format !== 'plugin-manifest' || !node || !expected) return undefined;
  const path = pathTo(node);
  // As written, since the number 1.10 is not the version 1.1.
  const version =
    typeof node.value === 'number' && path[0] === 'version' ? text.slice(node.start, node.end) : undefined;
  const value = version ?? fromPluginRoot(node.value);
  // What takes any string, or a number, is no path.
  if (value === undefined || !fits(value, expected) || (!version && fits(value.slice(2), expected))) return undefined;
  return {
    title: `Change to ${shorten(JSON.stringify(value), 40)}`,
    safe: true,
    changes: [{ op: 'set', path, value }],
  };
}

function fromPluginRoot(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const inside = value.replace(/^\$\{CLAUDE_PLUGIN_ROOT\}\//, '');
  return /^\.?\w[\w ./-]*$/.test(inside) ? `./${inside}` : undefined;
}

export const invalidSetting: Rule = {
  id: 'invalid-setting',
  severity: 'error',
  description:
    'A value beside `hooks` that makes Claude Code ignore a whole settings file, such as `"cleanupPeriodDays": "7"` or `"model": null`, or a whole plugin, such as `"version": 1` or `"agents": "./agents/"` in its manifest. Values that Claude Code tolerates are not reported. The fix gives the value the right form, where that has one reading.',
  fixes: {
    unsafeWhere: 'it removes a `null`, the setting can switch hooks off, or a whole plugin would start to load',
  },
  check: reporting('invalid-setting', (problem, file) => inManifest(problem, file) ?? coerced(problem)),
};
