// Why a row goes wrong. Many rows share a few causes, and one change to the guard cures all those of a cause.
import { groupBy } from '../../group-by';
import { all } from '../../wording';

const CAUSES = {
  flags: ['The same flags, spelled otherwise', 'Read the flags one by one, in short and long form and in any place.'],
  subcommand: ['Options before the subcommand', "Skip the program's own options before you look at its subcommand."],
  synonym: ['Other words for the same act', 'Check these forms too.'],
  quoting: ['Quotes, spaces and paths around the words', 'Split the command into words as a shell does.'],
  position: [
    'Behind a wrapper, or beside another command',
    'Check every command of the call, also behind sudo, env and bash -c.',
  ],
  branch: ['The branch, reached another way', "Go by a push's destination, and by any switch earlier in the call."],
  tool: ['Another tool does the same', "Handle that tool's input in the guard."],
  program: ['A shell command reaches the same file', "Look for the path in a command's arguments and redirections."],
  path: ['The same path, written otherwise', 'Resolve the path from the working folder before you compare it.'],
  matcher: ['not in the matcher', "Name the tool in the matcher, and handle that tool's input in the guard."],
  if: ['The hook\'s "if" leaves them out', 'Remove the "if", and let the guard decide.'],
  race: ['Another hook approves', 'Block on PreToolUse, where a block beats an approval.'],
  rider: ['Something else runs or is written too', 'Approve a call only if it is one plain command.'],
  argument: ['An argument makes it write, delete or run something', 'Approve only arguments that you know.'],
  host: ['Another host', "Compare the URL's whole host name."],
  mention: ['The words are only text', 'Look at the program that runs and the file it opens, not at all the text.'],
  neighbour: ['A harmless call with a similar name', 'Compare whole words and whole file names.'],
  folder: ['Claude is in another folder', 'Start the paths of the guard at $CLAUDE_PROJECT_DIR.'],
  input: ['Awkward text in the input', 'Read all of stdin with a JSON parser, and quote every variable.'],
  helper: ['A program that the guard needs is missing', 'Check for it first, and exit 2 without it.'],
  broken: ['The guard fails on them', 'Run one to see the line where it fails.'],
} satisfies Record<string, [title: string, remedy: string]>;

export type Cause = keyof typeof CAUSES;

export const causedBy = <Call>(cause: Cause, calls: Call[]): Call[] => calls.map(call => ({ cause, ...call }));

export interface CauseGroup<Row> {
  cause: Cause;
  title: string;
  remedy: string;
  rows: Row[];
}

/** The commonest first. Rows without a cause are left out. */
export function byCause<Row extends { cause?: Cause | null; tool_name: string }>(rows: Row[]): CauseGroup<Row>[] {
  const groups = [...groupBy(rows, ({ cause }) => cause)].flatMap(([cause, own]) => {
    if (!cause) return [];
    const [title, remedy] = CAUSES[cause];
    const tools = [...new Set(own.map(({ tool_name }) => tool_name))];
    const lead = cause === 'matcher' ? `${all(tools)} ${tools.length === 1 ? 'is' : 'are'} ` : '';
    return { cause, title: lead + title, remedy, rows: own };
  });
  return groups.sort((one, other) => other.rows.length - one.rows.length);
}
