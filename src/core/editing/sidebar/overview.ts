import { basename } from 'pathe';
import type { Finding } from '../../checking/rules/check-file';
import { findingsBySite } from '../../checking/rules/findings-of-hooks';
import { scriptsOf } from '../../configuration/commands/invocations';
import { configure, silencedBy } from '../../configuration/configuration';
import { hookName, shownText, sourceLabel, type Hook, type Scope } from '../../configuration/hook';
import { voidedBy, type HookFile } from '../../configuration/hook-file';
import { supersededHooks } from '../../configuration/identity';
import { groupBy } from '../../group-by';
import { samePath } from '../../paths';
import { listedMods, type ListedMod } from '../../running/dry-run/mods';
import { maskSecrets } from '../../secrets';
import type { JsonObject } from '../../spec/shape';
import { enforces } from '../guardrails/adding';
import { listGuardrails, type GuardrailList } from './guardrail-list';
import { versionOf } from './intent';
import { listHooks } from './listing';
import { whyLocked, whyUnparsed } from './locks';
import { newHomesFor, originOf } from './off-store';
import { asProblem, type Problem } from './problem';
import { roundedNumber } from './rounded-number';

export interface Destination {
  file: string;
  label: string;
  scope: Scope;
  repository?: string;
}

export interface HookRow {
  id: string;
  /** Unlike the id, these two stay the same when the hook is switched. */
  key: string;
  listedUnder: string;
  name: string;
  text: string;
  event: string;
  matcher: string;
  handler: JsonObject;
  /** A number of the handler as it is written, where `handler` has it rounded. */
  rounded?: string;
  source: string;
  scope: Scope;
  file: string;
  /** The file that holds it when it is on. */
  home?: string;
  line: number;
  /** The first hook of its matcher group, by id. */
  group: string;
  off: boolean;
  /** Why it cannot be edited. */
  locked?: string;
  /** Why it will not run. */
  why?: string;
  condition?: string;
  script?: string;
  problems: Problem[];
  /** It is off, and the file that it came from is gone. These can take it. */
  homes?: Destination[];
}

/** All that the sidebar shows of one project. */
export interface Overview {
  project: string;
  rows: HookRow[];
  mods: ListedMod[];
  guardrails: GuardrailList;
  /** Where a hook can be saved. */
  destinations: Destination[];
  /** Files that Claude Code ignores, each with the finding that says why. `unparsed` says why one cannot be edited. */
  broken: (Problem & { source: string; unparsed?: string })[];
  /** The file in which `disableAllHooks` is on. */
  disabledBy?: { file: string; source: string; locked: boolean };
  versions: Record<string, string>;
}

export function overviewOf(
  files: readonly HookFile[],
  findings: readonly Finding[],
  places: { project: string; home: string },
  ruleFileText?: string,
): Overview {
  const configuration = configure(places.project, files);
  const { policy } = configuration;
  const running = files.flatMap(file => file.sites.map(site => site.hook)).filter(hook => !hook.dropped);
  const copies = new Map(
    [...groupBy(running, hook => hook.matcher ?? '').values()].flatMap(hooks => [...supersededHooks(hooks)]),
  );
  const byFile = groupBy(findings, finding => finding.file);
  const findingsOf = findingsBySite(findings);

  const takesHooks = ({ source, blocks }: HookFile) =>
    !source.readOnly &&
    !source.isEntry &&
    !source.unread &&
    // With no folder open, a project's files would be in the home folder, where no project reads them.
    (!['project', 'local'].includes(source.scope) || !samePath(places.project, places.home)) &&
    (source.format === 'settings' || source.format === 'plugin-hooks' || blocks.length > 0);

  const rows = listHooks(files).map(({ file, site, home, key, listedUnder }): HookRow => {
    const { hook, group } = site;
    const { source } = hook;
    const scripts = scriptsOf(hook, places).map(({ path }) => path);
    return {
      id: hook.id,
      key,
      listedUnder,
      name:
        typeof hook.written.statusMessage === 'string' && scripts.length === 0
          ? maskSecrets(hook.written.statusMessage)
          : hookName(hook),
      text: shownText(hook.written),
      event: hook.event,
      matcher: hook.matcher ?? '',
      handler: hook.written,
      rounded: roundedNumber(file.text, site.node),
      source: home ? sourceLabel(home.source) : originOf(file, site).file,
      scope: source.scope,
      file: source.path,
      home: home?.source.path,
      line: hook.line,
      group: file.sites.find(other => other.group === group)?.hook.id ?? hook.id,
      off: source.format === 'switched-off',
      locked: whyLocked(file),
      // A banner gives the reason once, for the whole file.
      why:
        (voidedBy(file) && !source.unread ? `Claude Code ignores ${basename(source.path)}.` : hook.dropped) ??
        silencedBy(policy, source) ??
        copyNote(copies.get(hook)),
      condition: source.condition,
      script: scripts[0],
      problems: findingsOf(site).map(asProblem),
      homes: home ? undefined : newHomesFor(files, file, site).filter(takesHooks).map(asDestination),
    };
  });

  const { disabledBy } = policy;
  const enforcer = configuration.hooks.find(hook => enforces(hook, places.project));
  return {
    project: places.project,
    rows,
    mods: listedMods(configuration),
    guardrails: listGuardrails(places.project, ruleFileText, enforcer?.id),
    destinations: files.filter(takesHooks).map(asDestination),
    broken: files.flatMap(file => brokenNote(file, byFile.get(file.source.path) ?? [])),
    disabledBy: disabledBy && { file: disabledBy.path, source: sourceLabel(disabledBy), locked: !!disabledBy.readOnly },
    versions: Object.fromEntries(files.map(({ source, text }) => [source.path, versionOf(text)])),
  };
}

const asDestination = ({ source }: HookFile): Destination => ({
  file: source.path,
  label: sourceLabel(source),
  scope: source.scope,
  repository: source.repository,
});

const copyNote = (copy: Hook | undefined) =>
  copy && `It is a duplicate: the copy on line ${copy.line} (${sourceLabel(copy.source)}) runs in its place.`;

function brokenNote(file: HookFile, findings: Finding[]): Overview['broken'] {
  const problem = voidedBy(file) ?? file.problems.find(({ kind }) => kind === 'unreadable');
  if (!problem || (file.source.unread && !whyLocked(file))) return [];
  const finding = findings.find(({ span }) => span.start === problem.span.start);
  const plain = {
    rule: problem.kind,
    severity: 'error',
    message: problem.message,
    file: file.source.path,
    ...file.locate(problem.span.start),
  } as const;
  return [{ ...(finding ? asProblem(finding) : plain), source: sourceLabel(file.source), unparsed: whyUnparsed(file) }];
}
