import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormRequest, HookRow, Intent, LastResult, Overview } from '../../src/protocol/sidebar-view';
import { Button, Link } from '../controls/buttons';
import { branchesOf, visibleItems, type Item } from './items';
import { removeGuardrail, Row } from './rows';
import { send } from './send';

interface Props {
  rows: HookRow[];
  mods: Overview['mods'];
  guardrails: Overview['guardrails'];
  results: Record<string, LastResult>;
  /** False while a form covers it. */
  active: boolean;
  edit: (intent: Intent) => void;
  openForm: (request: FormRequest) => void;
}

export function Browser({ rows, mods, guardrails, results, active, edit, openForm }: Props) {
  const [filter, setFilter] = useState('');
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const [selected, setSelected] = useState<{ key: string; index: number }>();
  const page = useRef<HTMLDivElement>(null);
  // Under the filter "off", a row that is switched on would leave, and the next press would meet another hook.
  const [kept, setKept] = useState<string[]>([]);
  const items = visibleItems(rows, filter, toggled, kept, mods, guardrails);

  // The hook or guardrail that a form has saved is new to the list, which shows it and goes to it.
  const [beforeForm, setBeforeForm] = useState<string[]>();
  useLayoutEffect(() => {
    const keys = [...guardrails.rows, ...rows].map(({ key }) => key);
    setBeforeForm(active ? undefined : keys);
    const saved = active && beforeForm && keys.find(key => !beforeForm.includes(key));
    if (!saved) return;
    const hook = rows.find(({ key }) => key === saved) ?? rows.find(({ id }) => id === guardrails.hook);
    setKept([...kept, saved]);
    if (hook) setToggled(new Set([...toggled].filter(key => !branchesOf(hook).includes(key))));
    setSelected({ key: saved, index });
  }, [active]);

  // When a hook is deleted, or edited in its file, the line in its place takes over.
  const found = items.findIndex(item => item.key === selected?.key);
  const index = found >= 0 ? found : Math.min(selected?.index ?? 0, items.length - 1);
  const line = (at: number) => page.current?.querySelectorAll<HTMLElement>('[role="treeitem"]')[at];
  const takeFocus = () => {
    const isLost = document.activeElement === document.body && document.hasFocus();
    if (active && !beforeForm && isLost)
      (rows.length > 0 ? line(index) : page.current?.querySelector('button'))?.focus();
  };
  useLayoutEffect(takeFocus);
  useEffect(() => {
    window.addEventListener('focus', takeFocus);
    return () => window.removeEventListener('focus', takeFocus);
  });

  const toggle = ({ key }: Item) =>
    setToggled(new Set(toggled.has(key) ? [...toggled].filter(other => other !== key) : [...toggled, key]));
  const switchRow = ({ id, key, off }: HookRow) => {
    setKept([...kept, key]);
    edit({ kind: off ? 'switchOn' : 'switchOff', id });
  };
  function activate(item: Item) {
    if (item.kind === 'hook') openForm({ id: item.row.id });
    else if (item.kind === 'guardrail') openForm({ guardrail: { saved: item.rule } });
    else if (item.kind === 'add') openForm({ event: item.event });
    else if (item.kind === 'mod') send({ type: 'open', file: item.mod.file });
    else toggle(item);
  }

  function actionFor(event: KeyboardEvent, item: Item): (() => void) | undefined {
    const open = 'open' in item ? item.open : undefined;
    const go = (at: number) => () => line(at)?.focus();
    const editable = item.kind === 'hook' && !item.row.locked ? item.row : undefined;
    const shift = (by: -1 | 1) => {
      const past = item.kind === 'hook' ? (by < 0 ? item.above : item.below) : undefined;
      return editable && past ? () => edit({ kind: 'shift', id: editable.id, by, past }) : undefined;
    };
    if (event.ctrlKey || event.metaKey) {
      return event.key === 'Enter' && item.kind === 'hook' ? () => send({ type: 'run', id: item.row.id }) : undefined;
    }
    const keys: Record<string, (() => void) | undefined> = {
      ArrowDown: event.altKey ? shift(1) : go(index + 1),
      ArrowUp: event.altKey ? shift(-1) : go(index - 1),
      Home: go(0),
      End: go(items.length - 1),
      ArrowRight: open === false ? () => toggle(item) : open ? go(index + 1) : undefined,
      ArrowLeft: open ? () => toggle(item) : go(items.findIndex(other => other.key === item.parent)),
      Enter: () => activate(item),
      ' ': editable ? () => switchRow(editable) : () => activate(item),
      Delete:
        item.kind === 'guardrail'
          ? () => removeGuardrail(item.rule)
          : editable && (() => edit({ kind: 'delete', id: editable.id })),
    };
    return keys[event.key];
  }

  function onKeyDown(event: KeyboardEvent) {
    const item = items[index];
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === 'z' && !(event.target instanceof HTMLInputElement);
    const onLine = item && event.target === line(index) ? actionFor(event, item) : undefined;
    const action = isUndo ? () => send({ type: 'undo' }) : onLine;
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    // A held key would go on to the next hook, or undo one edit after another.
    const onlyNavigates = event.key.startsWith('Arrow') && !event.altKey;
    if (!event.repeat || onlyNavigates) action();
  }

  return (
    <div ref={page} onKeyDown={onKeyDown}>
      {rows.length === 0 ? (
        <div class="welcome">
          <p>
            No hooks yet. A hook is a command that Claude Code always runs at a set point, such as before each tool
            call.
          </p>
          <Button kind="primary" onClick={() => openForm({})}>
            Add a hook
          </Button>
          <p>
            Or <Link onClick={() => send({ type: 'addRecipe' })}>start from a recipe</Link>, or{' '}
            <Link onClick={() => send({ type: 'addGuardrail' })}>add a guardrail</Link>, which takes no code.
          </p>
        </div>
      ) : (
        <div class="bar sticky">
          <input
            type="search"
            aria-label="Filter hooks"
            placeholder="Filter"
            value={filter}
            onInput={event => {
              setFilter(event.currentTarget.value);
              setKept([]);
            }}
            onKeyDown={event => event.key === 'ArrowDown' && line(0)?.focus()}
          />
        </div>
      )}
      {items.length === 0 && <p class="bar muted">Nothing matches.</p>}
      <div role="tree" aria-label="Hooks">
        {items.map((item, at) => (
          <Row
            key={item.key}
            item={item}
            current={at === index}
            result={item.kind === 'hook' ? results[item.row.id] : undefined}
            onFocus={() => setSelected({ key: item.key, index: at })}
            enforces={item.kind === 'hook' && item.row.id === guardrails.hook}
            onSwitch={switchRow}
            onActivate={() => activate(item)}
            openForm={openForm}
          />
        ))}
      </div>
    </div>
  );
}
