import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ToCallsView } from '../../src/protocol/calls-view';
import type { RevealOutcomes, ToOutcomesView } from '../../src/protocol/outcomes-view';
import { applyUpdate } from '../../src/protocol/row-sync';
import { Icon, IconButton, Link } from '../controls/buttons';
import { useHostMessages } from '../host';
import { ByHook } from './by-hook';
import { Calls } from './calls';
import { Detail } from './detail';
import { cellsOf, fits, RESULT_FILTERS } from './filter';
import { OutcomeList } from './list';
import { send } from './send';
import './outcomes.css';

const TABS = ['Outcomes', 'Calls', 'By hook'] as const;

export type Tab = (typeof TABS)[number];

function Tabs({ current, choose }: { current: Tab; choose: (tab: Tab) => void }) {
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

function OutcomesPanel() {
  const [live, setLive] = useState<ToOutcomesView>();
  const [paused, setPaused] = useState<ToOutcomesView>();
  const [text, setText] = useState('');
  const [result, setResult] = useState('All');
  const [tab, setTab] = useState<Tab>('Outcomes');
  const byHook = tab === 'By hook';
  const [selectedId, select] = useState<string>();

  useHostMessages<ToOutcomesView | ToCallsView | RevealOutcomes>(message => {
    if (message.type === 'revealCalls') {
      setTab('Calls');
      setText('');
    }
    if (message.type === 'revealOutcomes') {
      setTab('Outcomes');
      setText('');
      setResult('All');
      setPaused(undefined);
    }
    if (message.type === 'outcomes') setLive(had => ({ ...message, rows: applyUpdate(had?.rows, message) }));
  });

  const showsFailures = !!live && tab === 'Outcomes' && !paused && !text && ['All', 'Failed'].includes(result);
  useEffect(() => send({ type: 'showing', failures: showsFailures }), [showsFailures]);

  const shown = paused ?? live;
  if (!shown || !live) return null;
  const rows = shown.rows.filter(row => RESULT_FILTERS[result]?.(row) && (!text || fits(text, cellsOf(row))));
  const selected = byHook ? undefined : rows.find(({ id }) => id === selectedId);
  const waiting = paused ? live.rows.findIndex(({ id }) => id === paused.rows[0]?.id) : 0;

  function showRuns(id: string) {
    const row = shown?.rows.find(other => other.id === id);
    setText(
      [row?.project, row?.event, row && (row.name ?? 'not named')].filter(Boolean).join(' ').replace(/\S*…$/, ''),
    );
    setTab('Outcomes');
    setResult('All');
    select(id);
  }

  function change(type: 'clear' | 'restore') {
    setPaused(undefined);
    send({ type });
  }

  return (
    <>
      <div class="toolbar">
        <Tabs current={tab} choose={setTab} />
        <input
          type="search"
          aria-label="Filter outcomes"
          placeholder="Filter"
          value={text}
          onInput={event => setText(event.currentTarget.value)}
        />
        <div class="toggles" role="group" aria-label="Result" hidden={tab !== 'Outcomes'}>
          {Object.keys(RESULT_FILTERS).map(name => (
            <button type="button" aria-pressed={name === result} onClick={() => setResult(name)}>
              {name}
            </button>
          ))}
        </div>
        <span class="status muted" role="status">
          {live.loading && <Icon name="loading" />}
          {[
            live.loading && 'Reading history',
            paused && tab !== 'Calls' && `Paused, ${waiting < 0 ? live.rows.length : waiting} new`,
            live.unreadLines > 0 &&
              `${live.unreadLines} transcript ${live.unreadLines === 1 ? 'line' : 'lines'} could not be read`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {tab !== 'Calls' && (
          <>
            {live.cleared > 0 && <Link onClick={() => change('restore')}>Show {live.cleared} cleared</Link>}
            <IconButton
              icon={paused ? 'debug-continue' : 'debug-pause'}
              label={paused ? 'Resume' : 'Pause'}
              onClick={() => setPaused(paused ? undefined : live)}
            />
            <IconButton icon="clear-all" label="Clear the view" onClick={() => change('clear')} />
          </>
        )}
      </div>
      {tab === 'Calls' && <Calls filter={text} />}
      <div class="content" hidden={tab === 'Calls'}>
        {byHook && shown.hasFolder ? (
          <ByHook rows={shown.rows} filter={text} showRuns={showRuns} />
        ) : shown.rows.length === 0 ? (
          <div class="empty">
            <p>
              {shown.hasFolder
                ? 'Outcomes appear here as Claude Code runs hooks in this project.'
                : 'Open a folder to see how its hooks end.'}
            </p>
            {shown.hasFolder && (
              <p>
                A hook that did not fire has no outcome. <Link onClick={() => setTab('Calls')}>See why in Calls</Link>
              </p>
            )}
          </div>
        ) : rows.length === 0 ? (
          <p class="empty muted">Nothing matches.</p>
        ) : (
          <OutcomeList rows={rows} selected={selected} select={select} />
        )}
        {selected && <Detail row={selected} close={() => select(undefined)} />}
      </div>
      {live.hasFolder && !live.loading && !live.hasDebugLog && (
        <p class="debug-hint muted">
          A hook that succeeds silently shows only while Claude Code writes a debug log.{' '}
          <Link title="Opens a terminal with this typed in" onClick={() => send({ type: 'debugTerminal' })}>
            Start claude --debug=hooks
          </Link>
        </p>
      )}
    </>
  );
}

render(<OutcomesPanel />, document.body);
