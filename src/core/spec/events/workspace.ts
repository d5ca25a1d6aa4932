import { matchedOn, OBSERVES, quick, sent, type EventSpec } from '../event-spec';
import { oneOf, text, texts } from '../shape';

const config = matchedOn('source', 'kind of configuration', [
  ...['project_settings', 'local_settings', 'user_settings', 'policy_settings', 'skills'],
]);
const load = matchedOn('load_reason', 'reason for loading', [
  ...['session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'],
]);
const added = matchedOn('source', 'way that the folder was added', ['slash_command', 'register_repo_root']);

const watching = {
  ...OBSERVES,
  outputs: { watchPaths: texts('Absolute paths to watch for FileChanged from now on.') },
  exit2: 'user',
  discards: ['continue'],
  quietFailures: false,
  envFile: true,
} as const;

export const WORKSPACE_EVENTS: EventSpec[] = [
  {
    name: 'ConfigChange',
    summary: 'When settings or a skill change during a session',
    ...OBSERVES,
    matcher: config.matcher,
    payload: { ...config.fields, file_path: quick(text('The file that changed.'), '<scratch>/settings.json') },
    guard: {
      blocked: 'the session would not take up the change',
      allowed: 'the session would take up the change',
      unless: { source: 'policy_settings' },
    },
    exit2: 'nobody',
    decision: true,
  },
  {
    name: 'InstructionsLoaded',
    summary: 'When a CLAUDE.md or a rule file is loaded',
    ...OBSERVES,
    matcher: load.matcher,
    context: 'session',
    payload: {
      file_path: quick(text('The file.'), '<scratch>/CLAUDE.md'),
      memory_type: sent(oneOf(['User', 'Project', 'Local', 'Managed'], 'Whose file it is.'), 'Project'),
      ...load.fields,
      globs: texts("The rule's path patterns."),
      trigger_file_path: text('The file whose use caused the loading.'),
      parent_file_path: text('The file that included this one.'),
    },
  },
  {
    name: 'WorktreeCreate',
    summary: 'When a worktree is needed; the hook makes it in place of git',
    ...OBSERVES,
    payload: { name: quick(text("The worktree's name."), 'sample-worktree') },
    outputs: { worktreePath: text('The folder that the hook made. A command prints it as its last line instead.') },
    guard: { blocked: 'no worktree would be created', allowed: 'Claude would work in a new worktree' },
    exit2: 'user',
    stdout: 'path',
  },
  {
    name: 'WorktreeRemove',
    summary: 'When a worktree is done with; the hook removes it in place of git',
    ...OBSERVES,
    payload: { worktree_path: quick(text('The folder to remove.'), '<scratch>/worktree') },
  },
  {
    name: 'CwdChanged',
    summary: 'After Claude changes its working folder',
    ...watching,
    payload: {
      old_cwd: sent(text('The folder before.'), '<project>'),
      new_cwd: quick(text('The folder now.'), '<scratch>'),
    },
  },
  {
    name: 'FileChanged',
    summary: 'When a watched file changes on disk',
    ...watching,
    matcher: {
      field: 'file_path',
      noun: 'file name',
      values: [],
      open: true,
      narrow: true,
      basename: true,
      watches: true,
    },
    payload: {
      file_path: quick(text('The file.'), '<scratch>/.env'),
      event: quick(oneOf(['change', 'add', 'unlink'], 'What happened to it.'), 'change'),
    },
  },
  {
    name: 'DirectoryAdded',
    summary: 'After a working folder is added to the session',
    ...OBSERVES,
    matcher: added.matcher,
    payload: { directory: quick(text('The folder.'), '<scratch>'), ...added.fields },
    discards: ['continue'],
    relays: { on: { source: 'slash_command' }, instead: true },
  },
];
