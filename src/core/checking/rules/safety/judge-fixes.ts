// The one place that has the last word on whether a fix is safe. A rule can only say that its fix is no guess.
import { EditRefused, type Change } from '../../../configuration/edit/change';
import { intended, smallSteps } from '../../../configuration/edit/intended';
import type { Hook } from '../../../configuration/hook';
import { readHookFile, type HookFile } from '../../../configuration/hook-file';
import { isObject, own, type JsonObject } from '../../../spec/shape';
import { fixedText } from '../fix-batch';
import type { Fix, Risk, RuleContext } from '../rule';
import { lossIn } from './loss';
import { riskOfHook, riskOfSettings } from './waking';

/** The value after the changes. What they leave alone is the same object as before. */
const changed = (value: unknown, changes: readonly Change[]) =>
  changes.reduce(
    (before, change) => smallSteps(before, change).reduce((inner, step) => intended(inner, step), before),
    value,
  );

/** The events, groups and handlers of `after` that are not in `before`. A new matcher makes all of a group's handlers new. */
function newHooks(before: unknown, after: unknown): unknown {
  if (Array.isArray(before) && Array.isArray(after)) {
    const shift = before.length - after.length;
    const added = after.filter((item, index) => item !== before[index] && item !== before[index + shift]);
    return added.map((item: unknown) => {
      const old: unknown = before[after.indexOf(item)];
      const isSameGroup = isObject(old) && isObject(item) && 'hooks' in item && old.matcher === item.matcher;
      return isSameGroup && old.hooks !== item.hooks ? { ...item, hooks: newHooks(old.hooks, item.hooks) } : item;
    });
  }
  if (!isObject(before) || !isObject(after)) return after;
  const differing = Object.entries(after).filter(([key, value]) => own(before, key) !== value);
  return Object.fromEntries(differing.map(([key, value]) => [key, newHooks(own(before, key), value)]));
}

/** Makes unsafe each fix that drops what a person wrote, or brings something into effect that may do harm. */
export function fixJudge(context: RuleContext): (fix: Fix) => Fix {
  const { file, scriptUsers } = context;
  const { source } = file;
  const lossOf = lossIn(context);
  const hooksOf = ({ sites }: HookFile) => sites.map(({ hook }) => hook);
  const valuesOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

  const known = new Map<unknown, Risk | undefined>();
  function once(key: unknown, find: () => Risk | undefined): Risk | undefined {
    if (!known.has(key)) known.set(key, find());
    return known.get(key);
  }

  function riskOfHooks(hooks: readonly Hook[]): Risk | undefined {
    const risks = hooks.map(hook => once(hook, () => riskOfHook(hook, context)));
    return risks.includes('approves') ? 'approves' : risks.find(Boolean);
  }

  /** A handler that names nothing to run needs a fix of its own, and is judged with that. */
  function riskOfLoading(loaded: HookFile, values = loaded.root?.value): Risk | undefined {
    const runnable = () =>
      hooksOf(loaded).filter(
        ({ handler, written }) => handler ?? written.command ?? written.url ?? written.prompt ?? written.tool,
      );
    return once(loaded, () => riskOfHooks(runnable())) ?? riskOfSettings(valuesOf(values), source);
  }

  function riskOfChanges(changes: readonly Change[]): Risk | undefined {
    const [before, after] = [file.root?.value, changed(file.root?.value, changes)];
    const hooks = newHooks(valuesOf(before).hooks, valuesOf(after).hooks);
    const woken = readHookFile(
      { ...source, format: source.format === 'frontmatter' ? 'settings' : source.format },
      { text: JSON.stringify({ hooks }) },
    );
    return riskOfHooks(hooksOf(woken)) ?? (file.ignored ? riskOfLoading(file, after) : undefined);
  }

  function riskOfWaking(fix: Fix, target: string): Risk | undefined {
    if (target !== source.path) {
      const users = scriptUsers.get(target);
      return once(target, () => (users ? riskOfHooks(users) : 'runs-unread'));
    }
    if ('repair' in fix) return riskOfLoading(file);
    if ('changes' in fix) return riskOfChanges(fix.changes);
    return riskOfLoading(readHookFile(source, { text: fixedText(fix, target, file.text) }));
  }

  function riskOf(fix: Fix): Risk | undefined {
    const target = 'repair' in fix ? fix.repair.path : (fix.file ?? source.path);
    const loss = 'repair' in fix ? undefined : lossOf(fix);
    try {
      return loss ?? (fix.safe && !fix.runsToday ? riskOfWaking(fix, target) : undefined);
    } catch (error) {
      // It changes nothing, and whoever applies it is told why.
      if (error instanceof EditRefused) return undefined;
      throw error;
    }
  }

  return fix => {
    // One edit may mend many findings, such as all trailing commas.
    const risk = once('edits' in fix ? fix.edits : 'changes' in fix ? fix.changes : fix, () => riskOf(fix));
    return risk ? { ...fix, safe: false, risk } : fix;
  };
}
