import { basename } from 'pathe';
import { scriptsOf } from '../../../configuration/commands/invocations';
import { handlerText, type Hook } from '../../../configuration/hook';
import { matchingValues, parseMatcher } from '../../../configuration/matching/matcher';
import { canAddWatchPaths, watchedNames, watchesFiles } from '../../../configuration/matching/watched-files';
import { child } from '../../../configuration/tree';
import { pathFrom } from '../../../paths';
import { quote } from '../../../wording';
import { setting, type Hit, type Rule, type RuleContext } from '../rule';
import { eventOf } from './matchers';

function mayAddPaths(hook: Hook, { project, facts }: RuleContext): boolean {
  if (!canAddWatchPaths(hook)) return false;
  if (hook.handler?.type !== 'command') return true;
  const scripts = scriptsOf(hook, { project, home: facts.home }).map(({ path }) => facts.read(path));
  return [handlerText(hook.written), ...scripts].some(text => text?.includes('watchPaths') ?? true);
}

/** The names of the watched files. Undefined where others may be watched too. */
function watchedFiles(context: RuleContext): string[] | undefined {
  const { file, files, project, facts } = context;
  const loaded = files.flatMap(other => other.sites).filter(({ hook }) => !hook.dropped);
  const hooks = [...loaded, ...file.sites].map(({ hook }) => hook);
  const names = hooks.filter(watchesFiles).flatMap(({ matcher }) => watchedNames(matcher));
  const isOpen =
    names.some(name => facts.kindOf(pathFrom(project, name)) === 'folder') ||
    hooks.some(hook => mayAddPaths(hook, context));
  return isOpen ? undefined : names.map(name => basename(name));
}

/** The list of names that a matcher spells with anchors, escapes or spaces. */
function asNames(matcher: string): string | undefined {
  const names = matcher.split('|').map(part =>
    part
      .trim()
      .replace(/^\^|\$$/g, '')
      .replaceAll('\\.', '.'),
  );
  return names.every(name => /^[\w.-]+$/.test(name)) ? names.join('|') : undefined;
}

function explain(matcher: string, names: string | undefined): string {
  const remedy = names ? `Write ${quote(names)}.` : 'List the files by name, as in ".env|package.json".';
  if (matcher.includes('/') && watchedNames(matcher).length > 0)
    return 'Claude Code watches this path, but compares the matcher with the file\'s name alone, so this hook never runs. Add that name, as in "src/.env|.env".';
  return `Claude Code watches only the literal names in FileChanged matchers, and none of them fits here, so this hook never runs. ${remedy}`;
}

export const unwatchedMatcher: Rule = {
  id: 'unwatched-matcher',
  severity: 'warning',
  description:
    'A `FileChanged` hook that no watched file can fire. Claude Code splits each matcher at `|` and watches the parts as literal file names, so a regular expression, `*` or a missing matcher watches nothing. The rule is quiet where another matcher names a file that fits, or a hook may answer with `watchPaths`. The fix turns a regular expression that spells names into those names.',
  fixes: 'unsafe',
  check(context) {
    const { file, facts } = context;
    return file.blocks.flatMap(({ entry, groups }) => {
      const spec = eventOf(file, entry.key)?.matcher;
      const watched = spec?.watches && watchedFiles(context);
      if (!watched) return [];
      return groups.flatMap(({ node, matcher = '', handlers }): Hit | [] => {
        if (handlers.length === 0 || parseMatcher(matcher, spec).kind === 'broken') return [];
        if (matchingValues(matcher, watched, spec, facts.tryRegex)?.length !== 0) return [];
        const written = child(node, 'matcher');
        const names = asNames(matcher);
        const fix: Hit['fix'] =
          written && names ? setting(written, names, { title: `Change to "${names}"`, safe: false }) : undefined;
        return { span: written ?? entry.keySpan, message: explain(matcher, names), fix };
      });
    });
  },
};
