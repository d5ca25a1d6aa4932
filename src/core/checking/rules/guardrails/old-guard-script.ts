import { basename } from 'pathe';
import type { Hook } from '../../../configuration/hook';
import { digest } from '../../../configuration/identity';
import { own } from '../../../spec/shape';
import { scriptUses } from '../commands/script-uses';
import type { Rule } from '../rule';

/** The recipe of each script that a release installed, by the digest of its text without its patterns. */
const RELEASED: Record<string, string> = {
  '19zknsd8l5ft3': 'block-destructive', // 0.1.0
  '4u90jb1ygs7zd': 'protect-files', // 0.1.0
  '1kb809g41ea4c': 'block-destructive', // 0.2.0
  akxsbi1k6lgft: 'protect-files', // 0.2.0
  '1f8g33uq25kof': 'protect-secrets', // 0.2.0
};
const SCRIPT_NAME = /^(block-destructive|protect-files|protect-secrets)(-\d+)?\.mjs$/;
/** As the installer wrote them: one JSON string to a line. */
const PATTERNS = /^const (?:PROTECTED|SECRETS) = (\[\]|\[\n(?: {2}".*",\n)* {2}".*"\n\]);$/m;

function patternsIn(list = '[]'): string[] | undefined {
  try {
    return JSON.parse(list) as string[];
  } catch {
    return undefined;
  }
}

/** The recipe that installed a hook's script and the patterns that it was given, if guardrails can take its place. */
export function unchangedGuard(
  { event, source, written, dropped }: Hook,
  path: string,
  read: (path: string) => string | undefined,
): { recipe: string; patterns: string[] } | undefined {
  const isAsInstalled = event === 'PreToolUse' && source.scope === 'project' && source.format === 'settings';
  if (!isAsInstalled || written.if || dropped || !SCRIPT_NAME.test(basename(path))) return undefined;
  const text = (read(path) ?? '').replaceAll('\r\n', '\n');
  const recipe = own(RELEASED, digest(text.replace(PATTERNS, '')));
  const patterns = patternsIn(PATTERNS.exec(text)?.[1]);
  return recipe && patterns ? { recipe, patterns } : undefined;
}

export const oldGuardScript: Rule = {
  id: 'old-guard-script',
  severity: 'hint',
  description:
    'An unchanged script of `block-destructive`, `protect-files` or `protect-secrets` from Hookwright 0.1 or 0.2. It goes on working. Adding the recipe again [replaces it](guardrails.md#guards-from-earlier-releases) with a guardrail that has its patterns.',
  check: context =>
    scriptUses(context).flatMap(placed => {
      const { recipe } = unchangedGuard(placed.site.hook, placed.use.path, path => context.facts.read(path)) ?? {};
      if (!recipe) return [];
      return {
        span: placed.span,
        message: `${basename(placed.use.path)} is from an earlier Hookwright. A guardrail stops more and can be updated. To replace it, add the recipe again, or run "hookwright add ${recipe} --replace".`,
      };
    }),
};
