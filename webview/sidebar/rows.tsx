import { eventNamed } from '../../src/core/spec/events';
import { ABOUT_MODS } from '../../src/core/spec/mods';
import { RESULTS } from '../../src/protocol/results';
import type { FormRequest, GuardrailRow, HookRow, LastResult } from '../../src/protocol/sidebar-view';
import { Icon, IconButton } from '../controls/buttons';
import { OUTCOME_LOOKS } from './guardrail-preview';
import type { Item } from './items';
import { send } from './send';

interface Props {
  item: Item;
  /** It is the tree's one tab stop. */
  current: boolean;
  result?: LastResult;
  /** It is the hook of the project's guardrails. */
  enforces: boolean;
  onFocus: () => void;
  onActivate: () => void;
  onSwitch: (row: HookRow) => void;
  openForm: (request: FormRequest) => void;
}

type HookItem = Extract<Item, { kind: 'hook' }>;

/** What the entries of the context menu in package.json test. */
const menuContext = ({ row: { id, locked, off, script, event, handler }, above, below }: HookItem) => ({
  webviewSection: 'hook',
  preventDefaultContextMenuItems: true,
  hookId: id,
  hookEvent: event,
  hookType: handler.type,
  hookEditable: !locked,
  hookOff: off,
  hookScript: !!script,
  hookMatcher: !!eventNamed(event)?.matcher,
  hookUp: above,
  hookDown: below,
});

export function Row(props: Props) {
  const { item, current, onFocus, onActivate } = props;
  const open = 'open' in item ? item.open : undefined;
  return (
    <div
      role="treeitem"
      class={`item ${item.kind} level-${item.level}`}
      aria-level={item.level}
      aria-expanded={open}
      aria-selected={current}
      tabIndex={current ? 0 : -1}
      data-vscode-context={item.kind === 'hook' ? JSON.stringify(menuContext(item)) : undefined}
      onFocusIn={onFocus}
      onClick={event => (event.target as Element).closest('button') ?? onActivate()}
    >
      {open !== undefined && <Icon name={open ? 'chevron-down' : 'chevron-right'} />}
      {item.kind === 'hook' ? <HookLine {...props} row={item.row} /> : <BranchLine {...props} item={item} />}
    </div>
  );
}

function BranchLine({ item, current, openForm }: Props & { item: Exclude<Item, HookItem> }) {
  const tabIndex = current ? 0 : -1;
  if (item.kind === 'all') return <span class="label">All events</span>;
  if (item.kind === 'mod') return <ModLine {...item} />;
  if (item.kind === 'guardrail') return <GuardrailLine rule={item.rule} tabIndex={tabIndex} />;
  if (item.kind === 'unenforced') {
    return (
      <>
        <span class="label">Guardrails</span>
        <span class="count">{item.count}</span>
        <span class="detail why muted">No hook enforces them. Saving one installs it.</span>
      </>
    );
  }
  if (item.kind === 'mods') {
    return (
      <>
        <span class="label">Mods</span>
        <span class="count">{item.count}</span>
        <span class="detail why muted" title={ABOUT_MODS}>
          {ABOUT_MODS}
        </span>
      </>
    );
  }
  const spec = eventNamed(item.event);
  const summary = spec ? `${spec.summary}${spec.guard ? '; can block' : ''}` : 'Not an event that Hookwright knows';
  if (item.kind === 'matcher') {
    const groups = new Set(item.rows.map(row => row.group));
    const [first] = item.rows;
    return (
      <>
        <span class={item.matcher === '*' ? 'label muted' : 'label code'} title={item.matcher}>
          {item.matcher === '*' ? (spec?.matcher?.tools ? 'Any tool' : 'No matcher') : item.matcher}
        </span>
        {first && groups.size === 1 && !first.locked && !first.off && (
          <span class="tools">
            <IconButton
              icon="edit"
              label="Change the matcher"
              tabIndex={tabIndex}
              onClick={() => openForm({ id: first.id, mode: 'matcher' })}
            />
          </span>
        )}
      </>
    );
  }
  return (
    <>
      {item.kind === 'add' && <Icon name="add" />}
      <span class="label">{item.event}</span>
      {item.kind === 'event' && spec && (
        <span class="tools">
          <IconButton
            icon="run-all"
            label="Run event"
            tabIndex={tabIndex}
            onClick={() => send({ type: 'runEvent', event: item.event })}
          />
          <IconButton
            icon="add"
            label={`Add a ${item.event} hook`}
            tabIndex={tabIndex}
            onClick={() => openForm({ event: item.event })}
          />
        </span>
      )}
      {item.kind === 'event' && <span class="count">{item.count}</span>}
      <span class="detail muted" title={summary}>
        {summary}
      </span>
    </>
  );
}

export const removeGuardrail = ({ guardrail }: GuardrailRow) =>
  send({ type: 'editGuardrail', intent: { kind: 'removeGuardrail', guardrail } });

function GuardrailLine({ rule, tabIndex }: { rule: GuardrailRow; tabIndex: number }) {
  const [icon, tone] = OUTCOME_LOOKS[rule.then];
  return (
    <>
      <span class="state">
        <Icon name={icon} tone={tone} />
      </span>
      <span class="label" title={rule.name}>
        {rule.name}
      </span>
      <span class="tools">
        <IconButton
          icon="trash"
          label="Remove (Delete)"
          tabIndex={tabIndex}
          onClick={({ detail }) => detail <= 1 && removeGuardrail(rule)}
        />
      </span>
      <span class="detail muted" title={rule.summary}>
        {rule.summary}
      </span>
    </>
  );
}

function ModLine({ mod: { plugin, file, events, why, condition } }: Extract<Item, { kind: 'mod' }>) {
  const locked = 'A mod is edited in its source.';
  const details = [events.join(', '), why ?? (condition && `Only ${condition}.`)].filter(Boolean);
  return (
    <>
      <span class="state" role="img" aria-label={locked} title={locked}>
        <Icon name="lock" tone="quiet" />
      </span>
      <span class="label" title={`Open ${file}`}>
        <span class={why ? 'name muted' : 'name'}>{plugin}</span>
        <span class="source muted">{file.split(/[\\/]/).at(-1)}</span>
      </span>
      {details.map(text => (
        <span class="detail why muted" title={text}>
          {text}
        </span>
      ))}
    </>
  );
}

function HookLine({ row, result, enforces, current, onSwitch, openForm }: Props & { row: HookRow }) {
  const tabIndex = current ? 0 : -1;
  const serious = row.problems.filter(({ severity }) => severity !== 'hint');
  const worst = serious.find(({ severity }) => severity === 'error') ?? serious[0];
  const stranded = row.homes && 'Its file is gone. Switch it on to choose another.';
  const why = row.off ? stranded : (row.why ?? (worst?.severity === 'error' ? worst.message : undefined));

  function showMenu() {
    const button = document.activeElement;
    const { left, bottom } = button?.getBoundingClientRect() ?? {};
    button?.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, clientX: left, clientY: bottom }));
  }

  return (
    <>
      {row.locked ? (
        <span class="state" role="img" aria-label={row.locked} title={row.locked}>
          <Icon name="lock" tone="quiet" />
        </span>
      ) : (
        <button
          type="button"
          class="state"
          role="switch"
          aria-checked={!row.off}
          aria-label={`${row.name} is on`}
          title={`Switch ${row.off ? 'on' : 'off'} (Space)`}
          tabIndex={-1}
          onClick={() => onSwitch(row)}
        >
          <Icon name={row.off ? 'circle-large-outline' : 'pass-filled'} tone={row.off || row.why ? 'quiet' : 'info'} />
        </button>
      )}
      <span class="label" title={[row.text, row.condition && `Only ${row.condition}.`].filter(Boolean).join('\n')}>
        <span class={row.off || row.why ? 'name muted' : 'name'}>{row.name}</span>
        <span class="source muted">{row.off ? `${row.source}, off` : row.source}</span>
      </span>
      <span class="tools">
        {enforces && (
          <IconButton
            icon="add"
            label="Add a guardrail"
            tabIndex={tabIndex}
            onClick={() => openForm({ guardrail: {} })}
          />
        )}
        <IconButton
          icon="play"
          label="Run with sample input (Ctrl+Enter)"
          tabIndex={tabIndex}
          onClick={() => send({ type: 'run', id: row.id })}
        />
        <IconButton
          icon={row.locked || row.off ? 'eye' : 'edit'}
          label={row.locked || row.off ? 'Show (Enter)' : 'Edit (Enter)'}
          tabIndex={tabIndex}
          onClick={() => openForm({ id: row.id })}
        />
        <IconButton icon="ellipsis" label="More actions" tabIndex={tabIndex} onClick={showMenu} />
      </span>
      {worst && (
        <span
          class="mark"
          role="img"
          aria-label={`Problems: ${serious.length}`}
          title={serious.map(({ message }) => message).join('\n')}
        >
          <Icon name={worst.severity} tone={worst.severity === 'error' ? 'error' : 'warning'} />
          {serious.length}
        </span>
      )}
      {result && <ResultMark result={result} />}
      {why && (
        <span class="detail why muted" title={why}>
          {why}
        </span>
      )}
    </>
  );
}

function ResultMark({ result: { result, dryRun, stale, time } }: { result: LastResult }) {
  const { word, icon, tone } = RESULTS[result];
  const label = `${word} in its last ${dryRun ? 'dry run' : 'recorded run'}, ${new Date(time).toLocaleString()}${stale ? ', before it was edited' : ''}`;
  return (
    <span class="mark result" role="img" aria-label={label} title={label}>
      <Icon name={stale ? 'history' : icon} tone={stale ? 'quiet' : tone} />
    </span>
  );
}
