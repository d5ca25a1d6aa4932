import { pathVariables } from '../../../configuration/commands/launch';
import { payloadFields } from '../../../spec/payload';
import { variableMyth } from '../../../spec/variables';
import { textAt, type Place } from '../../code/place';
import { eachCode, type HookCode } from '../hook-code';
import type { Hit, Rule, RuleContext } from '../rule';

function howToRead(field: string, { event, dedicated }: HookCode): string {
  const [top = ''] = field.split('.');
  return top in payloadFields(event) || !dedicated
    ? `The value comes on stdin, as JSON: jq -r .${field} reads it.`
    : `The payload of ${event.name}, which comes on stdin, has no "${top}" either.`;
}

/** The same line reads the right field of the payload first, as in `data.session_id ?? process.env.CLAUDE_SESSION_ID`. */
function isLastResort({ file, start }: Place, field: string | undefined, { reading }: HookCode): boolean {
  const lineStart = file.text.lastIndexOf('\n', start) + 1;
  const comesFirst = (read: Place) => read.file === file && read.start >= lineStart && read.start < start;
  return reading.reads.some(({ path, places }) => path.join('.') === field && places.some(comesFirst));
}

function hitsIn(code: HookCode, { file, project, policy }: RuleContext): Hit[] {
  const { written } = code.site.hook;
  const seen = new Set<string>();
  const { outsideValues, delegates, readsStdin, live } = code.reading;
  return outsideValues.flatMap(({ name, at, ...use }): Hit | [] => {
    const { path: script, text } = at.file;
    // A program that reads stdin too takes the variable as an extra.
    const hasDefault = use.hasDefault || (readsStdin && !textAt(at).startsWith('$'));
    const isEnvFile = name === 'CLAUDE_ENV_FILE' && !code.event.envFile && code.dedicated;
    const myth = variableMyth(name);
    if ((!myth && !isEnvFile) || name in policy.env || seen.has(name) || String(written.command).includes(`${name}=`))
      return [];
    // A file that the script reads in may set it.
    if (script && delegates && !name.startsWith('CLAUDE_')) return [];
    if (hasDefault && name === 'CLAUDE_SESSION_ID' && text.includes('CLAUDE_CODE_SESSION_ID')) return [];
    // Other tools set this name, and a script that serves them too has a fallback.
    if (name === 'PLUGIN_ROOT' && (hasDefault || live.includes('CLAUDE_PLUGIN_ROOT'))) return [];
    if (hasDefault && isLastResort(at, myth?.field, code)) return [];
    seen.add(name);

    const meant = myth?.variable && myth.variable in pathVariables(file.source, project) ? myth.variable : undefined;
    const remedy = myth?.field ? howToRead(myth.field, code) : `Use $${meant ?? 'CLAUDE_PROJECT_DIR'}.`;
    const message = isEnvFile
      ? `Claude Code does not set $${name} on ${code.event.name}, so it is empty. Move this to SessionStart.`
      : `Claude Code never sets $${name}, so ${hasDefault ? 'it is always absent' : 'it is empty'}. ${remedy}`;
    const mayRecover = !!script || hasDefault || text.includes('||');
    // As the start of a path, the empty value leads nowhere. Elsewhere the hook may get by with it.
    const safe = !mayRecover && /^"?\//.test(text.slice(at.end));
    // In a hook's own command the variable needs braces, should PowerShell get it.
    const old = script ? textAt(at) : textAt(at).replace(/^\$(\w+)$/, '${$1}');
    const fix = meant
      ? {
          title: `Change to $${meant}`,
          safe,
          edit: { ...at, text: old.replace(name, meant) },
        }
      : undefined;
    const hasFallback = hasDefault && !/:?-\}$/.test(textAt(at));
    return { ...code.hit(at, message, fix), severity: hasFallback ? 'hint' : mayRecover ? 'warning' : undefined };
  });
}

export const unknownVariable: Rule = {
  id: 'unknown-variable',
  severity: 'error',
  description:
    'A variable that Claude Code never sets, such as `$CLAUDE_FILE_PATHS` or `$TOOL_INPUT`. It is empty: the payload comes on stdin. It is a warning in a script, and a hint where there is a fallback. The fix corrects a misnamed path variable.',
  fixes: {
    unsafeWhere: 'the hook may work as it is: in a script, with a fallback, or anywhere but at the start of a path',
  },
  check: eachCode(hitsIn),
};
