const TABS = ['Outcomes', 'Calls', 'By hook'] as const;

export type Tab = (typeof TABS)[number];

export function Tabs({ current, choose }: { current: Tab; choose: (tab: Tab) => void }) {
  return (
    <div class="toggles" role="group" aria-label="View">
      {TABS.map(tab => (
        <button type="button" aria-pressed={tab === current} onClick={() => choose(tab)}>
          {tab}
        </button>
      ))}
    </div>
  );
}
