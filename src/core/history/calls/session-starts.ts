import { isInside } from '../../paths';
import { valueAt, type JsonObject } from '../../spec/shape';
import type { Call } from '../call';
import { causesIn } from './read-line';

/** A line of the main conversation whose working folder may differ from that of the line before. */
interface Mark {
  offset: number;
  time: number;
  cwd: string;
  isFirst: boolean;
  /** A resumed session begins with such a line. A `cd` shows first on a tool's result. */
  canResume: boolean;
}

interface Trail {
  marks: Mark[];
  /** By a worktree that Claude entered during the session: the folder whose settings stayed in force. */
  enteredFrom: Map<unknown, string>;
}

const canResume = (line: JsonObject) =>
  valueAt(line, 'attachment.hookEvent') === 'SessionStart' || (line.type === 'user' && causesIn(line).length > 0);

/**
 * Where Claude Code was started for each part of a session, which decides the settings that it loads. The transcript's
 * folder does not say: it moves when Claude enters a worktree, and stays when the session is resumed elsewhere.
 */
export class SessionStarts {
  private readonly trails = new Map<string, Trail>();
  private readonly fileOfSession = new Map<unknown, string>();

  /** Takes the chunks of a transcript in any order. */
  read(file: string, lines: readonly { value?: JsonObject; offset: number }[]): void {
    const trail: Trail = this.trails.get(file) ?? { marks: [], enteredFrom: new Map() };
    this.trails.set(file, trail);
    let previous: string | undefined;
    for (const { value, offset } of lines) {
      const keptRoot = valueAt(value, 'worktreeSession.extensionRoot');
      if (typeof keptRoot === 'string') trail.enteredFrom.set(valueAt(value, 'worktreeSession.worktreePath'), keptRoot);
      if (typeof value?.cwd !== 'string' || value.agentId || value.cwd === previous) continue;
      const cwd = (previous = value.cwd);
      // A compaction has no parent either.
      const isFirst = value.parentUuid === null && value.subtype !== 'compact_boundary';
      trail.marks.push({
        offset,
        cwd,
        isFirst,
        time: Date.parse(String(value.timestamp)),
        canResume: canResume(value),
      });
      this.fileOfSession.set(value.sessionId, file);
    }
    trail.marks.sort((a, b) => a.offset - b.offset);
  }

  forget(file: string): void {
    this.trails.delete(file);
  }

  /** Undefined when the lines that were read do not say. */
  folderOf({ session, time, cwd, agent }: Call): string | undefined {
    const trail = this.trails.get(this.fileOfSession.get(session) ?? '');
    const start = trail?.marks.findLast(
      (mark, index, marks) =>
        (mark.isFirst || (mark.canResume && index > 0 && mark.cwd !== marks[index - 1]?.cwd)) &&
        mark.time <= Date.parse(time),
    );
    // A main conversation that has left the folder has moved in some other way.
    if (!start || (!agent && !isInside(start.cwd, cwd))) return undefined;
    return trail?.enteredFrom.get(start.cwd) ?? start.cwd;
  }
}
