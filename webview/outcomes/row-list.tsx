import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** As in outcomes.css. Only the rows near the screen are drawn. */
const ROW_HEIGHT = 22;
const DRAWN = 100;

interface Props<Row> {
  label: string;
  /** Newest first. */
  rows: Row[];
  selected?: Row;
  select: (id: string | undefined) => void;
  /** Lets several rows be selected. `selected` is then the one with the focus. */
  several?: { ids: ReadonlySet<string>; set: (ids: string[]) => void };
  /** `open` is Enter or a double click. */
  act: (action: 'open' | 'copy', row: Row) => void;
  heading: ComponentChildren;
  cells: (row: Row) => ComponentChildren;
}

export function RowList<Row extends { id: string }>({
  label,
  rows,
  selected,
  select,
  several,
  act,
  heading,
  cells,
}: Props<Row>) {
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.min(Math.floor(top / ROW_HEIGHT) - 10, rows.length - DRAWN));
  const index = selected ? rows.indexOf(selected) : -1;

  // New rows arrive on top, and must not push away the ones that are being read.
  const newest = useRef(rows[0]?.id);
  useLayoutEffect(() => {
    const arrived = rows.findIndex(({ id }) => id === newest.current);
    if (list.current?.scrollTop && arrived > 0) list.current.scrollTop += arrived * ROW_HEIGHT;
    newest.current = rows[0]?.id;
  });

  // Where a range starts.
  const anchor = useRef<string | undefined>(undefined);

  function choose(id: string | undefined, how?: 'range' | 'toggle') {
    select(id);
    if (!several) return;
    const ids = rows.map(row => row.id);
    const [from, to] = [anchor.current, id].map(end => ids.indexOf(end ?? '')) as [number, number];
    if (how === 'range' && from >= 0) return several.set(ids.slice(Math.min(from, to), Math.max(from, to) + 1));
    anchor.current = id;
    several.set(ids.filter(one => (how === 'toggle' && several.ids.has(one)) !== (one === id)));
  }

  function onKeyDown(event: KeyboardEvent) {
    const wanted = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      PageDown: index + 10,
      PageUp: index - 10,
      Home: 0,
      End: Infinity,
    }[event.key];
    const withCtrl = event.ctrlKey || event.metaKey;
    const action = event.key === 'Enter' ? 'open' : withCtrl && event.key === 'c' ? 'copy' : undefined;
    const toggles = event.key === ' ' || (event.key === 'Enter' && withCtrl && event.shiftKey);
    if (wanted !== undefined && list.current) {
      const next = Math.max(0, Math.min(wanted, rows.length - 1));
      const { scrollTop, clientHeight } = list.current;
      list.current.scrollTop = Math.min(next * ROW_HEIGHT, Math.max(scrollTop, (next + 2) * ROW_HEIGHT - clientHeight));
      if (several && withCtrl && !event.shiftKey) select(rows[next]?.id);
      else choose(rows[next]?.id, event.shiftKey ? 'range' : undefined);
    } else if (several && withCtrl && event.key === 'a') {
      select((selected ?? rows[0])?.id);
      several.set(rows.map(({ id }) => id));
    } else if (several && toggles && selected) choose(selected.id, 'toggle');
    else if (action && selected) act(action, selected);
    else if (event.key === 'Escape' && selected) choose(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div
      ref={list}
      class="list"
      role="listbox"
      aria-label={label}
      aria-multiselectable={!!several}
      aria-activedescendant={selected?.id}
      tabIndex={0}
      onScroll={event => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div class="row heading muted" aria-hidden="true">
        {heading}
      </div>
      <div style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {rows.slice(first, first + DRAWN).map(row => (
          <div
            key={row.id}
            id={row.id}
            class={row === selected ? 'row focused' : 'row'}
            role="option"
            aria-selected={several ? several.ids.has(row.id) : row === selected}
            onClick={({ shiftKey, ctrlKey, metaKey }) =>
              choose(row.id, shiftKey ? 'range' : ctrlKey || metaKey ? 'toggle' : undefined)
            }
            onDblClick={() => act('open', row)}
          >
            {cells(row)}
          </div>
        ))}
      </div>
    </div>
  );
}
