import { basename } from 'pathe';
import { scriptsOf, spanAt } from '../../../configuration/commands/invocations';
import { pathVariables } from '../../../configuration/commands/launch';
import { variableMyth } from '../../../spec/variables';
import { replacing } from '../hook-code';
import { eachHook, type Hit, type Rule } from '../rule';
import { withoutQuotes } from './script-uses';

const NEEDS_A_SHELL =
  /^(?:"\$\{?(CLAUDE_(?:PROJECT_DIR|PLUGIN_\w+))\}?"|\$(CLAUDE_(?:PROJECT_DIR|PLUGIN_\w+))|~|\$HOME|\$\{HOME\})(?=\/\S*$)/;

const FROM_PATH_VARIABLE = /^\$\{?(CLAUDE_(?:PROJECT_DIR|PLUGIN_\w+))\}?(?=\/\S*$)/;

export const execFormVariable: Rule = {
  id: 'exec-form-variable',
  severity: 'error',
  description:
    'A hook with `args` (exec form) has a path that only a shell could expand, such as one with `~`, `$NAME` or quotes. Such a hook runs without a shell. Claude Code fills in only `${CLAUDE_PROJECT_DIR}` and the plugin variables, written with braces and without quotes. The fix writes them so.',
  fixes: 'safe',
  check: eachHook((site, { file, project, facts }) => {
    const { handler } = site.hook;
    if (handler?.type !== 'command' || !handler.args) return [];
    const words = [handler.command, ...handler.args];
    const scripts = scriptsOf(site.hook, { project, home: facts.home });
    return words.flatMap((word, index): Hit | [] => {
      const arg = index > 0 ? index - 1 : undefined;
      const [misnamed = '', given = ''] = /^\$\{(\w+)\}/.exec(word) ?? [];
      const meant = variableMyth(given)?.variable;
      if (meant) {
        const at = { arg, start: 0, end: misnamed.length };
        const message = `Claude Code does not fill in ${misnamed}, so the path leads nowhere. Write \${${meant}}.`;
        const fix =
          meant in pathVariables(file.source, project)
            ? replacing(site, at, `\${${meant}}`, { title: `Change to \${${meant}}`, safe: true })
            : undefined;
        return { span: spanAt(file, site, at), message, fix };
      }
      const [written, quoted, bare] = NEEDS_A_SHELL.exec(word) ?? [];
      const path = written ? undefined : withoutQuotes(word);
      // A later argument may be code, as after `-c`, in which quotes belong.
      if (path && (scripts.some(({ at }) => at.arg === arg) || (index < 2 && FROM_PATH_VARIABLE.test(path)))) {
        const at = { arg, start: 0, end: word.length };
        const right = path.replace(FROM_PATH_VARIABLE, '${$1}');
        return {
          span: spanAt(file, site, at),
          message: `With "args" there is no shell, so the quotes become part of the path, which leads nowhere. Write ${right}.`,
          fix: replacing(site, at, right, { title: 'Remove the quotes', safe: true }),
        };
      }
      const isShellText =
        /sh$/.test(basename(handler.command)) && words.slice(1, index).some(option => /^-\w*c$/.test(option));
      const name = quoted ?? bare;
      // A program may expand ~ in its own arguments.
      if (!written || isShellText || (written === '~' && index > 1)) return [];
      const at = { arg, start: 0, end: written.length };
      return {
        span: spanAt(file, site, at),
        message: `With "args" there is no shell, so ${written} stays as it is and the path leads nowhere. ${name ? `Write \${${name}}.` : 'Give the whole path, or leave "args" out.'}`,
        fix: name ? replacing(site, at, `\${${name}}`, { title: `Change to \${${name}}`, safe: true }) : undefined,
      };
    });
  }),
};
