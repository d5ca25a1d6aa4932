import { pathFrom } from '../../../paths';
import { quote } from '../../../wording';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

export const relativePathInStop: Rule = {
  id: 'relative-path-in-stop',
  severity: 'warning',
  description:
    "A Stop script that names one of the project's files by a relative path. A hook starts in whatever folder Claude has moved to, so after a `cd` the file is not found, and a gate blocks or passes for the wrong reason.",
  check: eachCode((code, { project, facts }) => {
    const exists = (file: string) => /^(file|executable|folder)$/.test(facts.kindOf(pathFrom(project, file)) ?? '');
    const use =
      code.event.loops &&
      code.reading.relativePaths.find(({ at, file }) => at.file.path && /\w/.test(file) && exists(file));
    if (!use) return [];
    const message = `${quote(use.file)} is looked for in Claude's working folder, so after a cd it is not found. Start the path at $CLAUDE_PROJECT_DIR, or change to that folder first.`;
    return code.hit(use.at, message);
  }),
};
