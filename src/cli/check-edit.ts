import { onePerMistake } from '../core/checking/rules/one-per-cause';
import { feedback } from '../core/editing/claude-plugin/notices';
import { checkEdit } from '../node/claude-plugin/check-edit';
import { thisMachine } from '../node/machine';
import { linesWithPlaces } from './check-report';
import { Misuse, namedFile, parseCommand, type Command } from './command';
import { printable, printJson } from './output';

export const checkAfterEdit: Command = {
  usage: 'check-edit <file>',
  summary: "Print an edited file's errors and warnings as a PostToolUse hook's answer. The plugin for Claude calls it",
  help: [],
  run(args) {
    const { positionals, project } = parseCommand(args, {}, 1);
    const [name] = positionals;
    if (name === undefined) throw new Misuse('Name the file that was edited.');
    const findings = checkEdit(namedFile(name, project), project, thisMachine());
    const additionalContext = feedback(onePerMistake(findings), finding =>
      linesWithPlaces(finding)
        .map(line => printable(line))
        .join('\n'),
    );
    if (additionalContext) printJson({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext } });
    return 0;
  },
};
