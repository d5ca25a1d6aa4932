import type { Finding } from '../../checking/rules/check-file';
import type { FileRepair } from '../../checking/rules/rule';
import { scriptsOf, type KnownFolders } from '../../configuration/commands/invocations';
import { applyChanges } from '../../configuration/edit/apply-changes';
import type { Draft, Hook } from '../../configuration/hook';
import { readHookFile, type HookFile } from '../../configuration/hook-file';
import { entryNamed, liveEntries } from '../../configuration/tree';
import { below, isInside } from '../../paths';
import { asProblem, type Problem } from './problem';
import { faultsOf } from './saving';

export interface FieldProblem extends Problem {
  /** `matcher`, `event`, or a field of the handler. */
  field: string;
  /** It is in the hook's script, at `file` and `line`. */
  inScript?: boolean;
  /** The draft after the fix. */
  fixed?: Draft;
  repair?: { repair: FileRepair; draftFile: string };
}

export interface Preview {
  problems: FieldProblem[];
  /** The draft as a hook that can be run. Absent while Claude Code would refuse it. */
  hook?: Hook;
}

/** What is wrong with the file as a whole is no news about the draft. */
const ABOUT_THE_FILE = [
  'hooks-disabled',
  'hookwright-config',
  'invalid-handler',
  'unknown-event',
  'unsupported-handler-type',
];

const aboutDestination = ({ source }: Hook, message: string): FieldProblem => ({
  field: 'file',
  rule: 'missing-script',
  severity: 'warning',
  message,
  file: source.path,
  line: 1,
  column: 1,
});

/** A warning for a draft that every project will run, if it looks for a script in whichever project that is. */
export function scriptOfOneProject(hook: Hook, home: string): FieldProblem[] {
  const anyProject = '/any project';
  const script = scriptsOf(hook, { project: anyProject, home })
    .map(({ path, guarded }) => !guarded && below(anyProject, path))
    .find(Boolean);
  if (!script) return [];
  const message = `Saved here, the hook runs in every project, and fails in those that have no ${script}. Keep it in the project, or move the script to your own .claude/hooks folder.`;
  return [aboutDestination(hook, message)];
}

/** A warning for a draft that the whole team will run, if its script is in one person's Claude folder. */
export function scriptOfOnePerson(hook: Hook, places: KnownFolders, configDir: string): FieldProblem[] {
  const script = scriptsOf(hook, places).find(
    ({ path, guarded }) => !guarded && isInside(configDir, path) && !isInside(places.project, path),
  );
  if (!script) return [];
  const message = `Saved here, the hook runs for everyone on the project, and fails for those who have no ${script.path}. Keep it in your own settings, or move the script to the project's .claude/hooks folder.`;
  return [aboutDestination(hook, message)];
}

/** Checks a draft as if it were the only hook in its destination. `saved` are the findings of the saved hooks. */
export function previewDraft(
  draft: Draft,
  destination: HookFile,
  check: (file: HookFile) => Finding[],
  saved: readonly Finding[],
): Preview {
  const { event, matcher, handler } = draft;
  const { source } = destination;
  const read = (text: string) =>
    readHookFile({ ...source, format: source.format === 'settings' ? 'settings' : 'plugin-hooks' }, { text });
  const file = read(JSON.stringify({ hooks: { [event]: [{ ...(matcher && { matcher }), hooks: [handler] }] } }));
  const [site] = file.sites;
  const faults = faultsOf(draft);
  const refusals = faults.map((fault): FieldProblem => ({
    ...fault,
    rule: 'invalid-handler',
    severity: 'error',
    file: source.path,
    line: 1,
    column: 1,
  }));
  if (!site) return { problems: refusals };

  const matcherEntry = entryNamed(site.group.node, 'matcher');
  const entries = [...liveEntries(site.node), ...(matcherEntry ? [matcherEntry] : [])];
  const fieldAt = (offset: number) =>
    entries.find(({ keySpan, node }) => keySpan.start <= offset && offset < node.end)?.key;

  function afterFix({ fix, hook }: Finding): Draft | undefined {
    if (hook || !fix || !('changes' in fix)) return undefined;
    const [only, ...more] = read(applyChanges(file.text, 'json', fix.changes)).sites;
    return only && more.length === 0
      ? { ...draft, matcher: only.hook.matcher ?? '', handler: only.hook.written }
      : undefined;
  }

  const isFixableInScript = ({ hook, fix, rule, file: script, span }: Finding) =>
    hook &&
    fix &&
    'edits' in fix &&
    saved.some(other => other.rule === rule && other.file === script && other.span.start === span.start);

  const findings = check(file).filter(({ rule }) => !ABOUT_THE_FILE.includes(rule));
  const problems = findings.map((finding): FieldProblem => {
    const fixed = afterFix(finding);
    const repair = finding.fix && 'repair' in finding.fix ? finding.fix.repair : undefined;
    const field = (!finding.hook && fieldAt(finding.span.start)) || 'command';
    return {
      ...asProblem(finding),
      fix: fixed || repair || isFixableInScript(finding) ? finding.fix?.title : undefined,
      field,
      inScript: !!finding.hook,
      fixed,
      repair: repair && { repair, draftFile: draft.file },
    };
  });
  const hook = { ...site.hook, source, dropped: destination.ignored };
  return { problems: [...refusals, ...problems], hook: faults.length === 0 ? hook : undefined };
}
