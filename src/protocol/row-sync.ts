/** A long list crosses to its page as the order of all rows, and only those rows that are news. */
export interface RowUpdate<Row> {
  /** All rows by id, newest first. */
  order: string[];
  /** Those that the page does not have yet, or has in an older form. */
  rows: Row[];
}

/** The extension's side. A page that has lost its rows needs a new one. */
export class RowSender<Row> {
  private sent = new Map<string, { source: object; row: Row }>();

  /** A source that is the same object as before is not made into a row again. */
  update(sources: { id: string; source: object; toRow: () => Row }[]): RowUpdate<Row> {
    const before = this.sent;
    const rows: Row[] = [];
    this.sent = new Map();
    for (const { id, source, toRow } of sources) {
      const known = before.get(id);
      const row = known?.source === source ? known.row : toRow();
      if (!known || (known.row !== row && JSON.stringify(known.row) !== JSON.stringify(row))) rows.push(row);
      this.sent.set(id, { source, row });
    }
    return { order: sources.map(({ id }) => id), rows };
  }
}

/** The page's side: all rows, from those that it had. */
export function applyUpdate<Row extends { id: string }>(
  had: Row[] | undefined,
  { order, rows }: RowUpdate<Row>,
): Row[] {
  const byId = new Map([...(had ?? []), ...rows].map(row => [row.id, row]));
  return order.flatMap(id => byId.get(id) ?? []);
}
