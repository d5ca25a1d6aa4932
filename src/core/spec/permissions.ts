// What Claude Code protects, whatever a hook or an allow rule says.

export const PROTECTED_FOLDERS = ['.git', '.claude', '.vscode', '.idea', '.husky'];
export const PROTECTED_FILES = ['.bashrc', '.zshrc', '.gitconfig', '.npmrc', '.mcp.json'];

/** Claude writes to these in the course of its work. */
export const OWN_FOLDERS = /(^|\/)\.claude\/(worktrees|plans|projects|agent-memory[^/]*)\//;

/** The whole list is long and grows. It holds the settings of tools that run code, most of which start with a dot. */
export const TOOL_SETTINGS = /^(\.[^.]|lefthook\.|bunfig\.|pyrightconfig\.|\w+-wrapper\.properties)/i;
export const UNPROTECTED = /^\.(env(\..*)?|github|gitignore)$/;

/** Names that Windows could take for another's. Claude Code asks about them on every system. */
export const AMBIGUOUS_NAMES = [/~\d/, /[^.]\.+$|\s$|^\.{3,}$/, /\.(con|prn|aux|nul|com\d|lpt\d)$/i];

/** Claude Code checks the paths that these programs are given, as it does for a write. */
export const WRITING_PROGRAMS = ['touch', 'mkdir', 'cp', 'mv', 'rm', 'rmdir', 'sed', 'tee'];

/** A project's files cannot start a session in these modes. */
export const PERSONAL_MODES: readonly string[] = ['auto', 'bypassPermissions'];
