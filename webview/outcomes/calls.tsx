import { useLayoutEffect, useState } from 'preact/hooks';
import type { CallRow, CallsState, FollowedHook, ToCallsView } from '../../src/protocol/calls-view';
import { applyUpdate } from '../../src/protocol/row-sync';
import { Icon, IconButton, Link } from '../controls/buttons';
import { useHostMessages } from '../host';
import { CallDetail, SeveralCalls } from './calls-detail';
import { lookOf, Marks, milliseconds, shortInput, shortTime, StatusOf } from './cells';
import { fits } from './filter';
import { RowList } from './row-list';
import { request } from './send';
import './calls.css';

const HEADING = (
  <>
    <span>Time</span>
    <span>Tool</span>
    <span>Input</span>
    <span class="marks">Hooks</span>
    <span class="figure">Added</span>
  </>
);

function cellsOf({ time, tool, input, inProject, agent, project, marks, own, waitMs }: CallRow, hasSettings: boolean) {
  const hasUnrecorded = marks.some(({ status }) => status === 'matched');
  return (
    <>
      <span class="muted">{shortTime(time)}</span>
      <span title={tool}>{tool ?? 'Prompt'}</span>
      <span>
        {project && <span class="tag">{project}</span>}
        {agent && <span class="tag">{agent}</span>}
        <span class={tool && 'code'}>{shortInput({ matched: tool, input, inProject })}</span>
      </span>
      <span class="marks">
        {own ? (
          <>
            <span class="mark">
              <StatusOf mark={own} />
            </span>{' '}
            <span class="muted">{own.why.slice(0, 300)}</span>
          </>
        ) : (
          hasSettings && <Marks marks={marks} />
        )}
      </span>
      <span class="figure muted">{waitMs && `${hasUnrecorded ? '≥' : '+'}${milliseconds(waitMs)}`}</span>
    </>
  );
}

const wordsOf = ({ tool = 'prompt', input, agent, project, ending, marks, own }: CallRow) => [
  ...[tool, input, agent && `subagent ${agent}`, project, ending],
  ...(own ? [own] : marks).flatMap(mark => [mark.name, lookOf(mark).word]),
];

function useCalls(): CallsState | undefined {
  const [state, setState] = useState<CallsState>();
  useHostMessages<ToCallsView>(message => {
    if (message.type === 'calls') setState(had => ({ ...message, rows: applyUpdate(had?.rows, message) }));
  });
  useLayoutEffect(() => {
    request({ kind: 'show' });
    return () => request({ kind: 'hide' });
  }, []);
  return state;
}

/** The project's tool calls and prompts, each with what became of its hooks. */
export function Calls({ filter }: { filter: string }) {
  const state = useCalls();
  const [selectedId, setSelectedId] = useState<string>();
  const [chosenIds, setChosenIds] = useState<ReadonlySet<string>>(new Set());
  const [unfoldedFor, unfold] = useState<string>();
  if (!state) return null;

  const { followed, opened, hasSettings, hasFolder, loading } = state;
  const fitting = state.rows.filter(row => fits(filter, wordsOf(row)));
  const telling = fitting.filter(({ own }) => own?.status !== 'skipped' || own.nearMiss || own.missed);
  const rows = telling.length > 0 && unfoldedFor !== followed?.id ? telling : fitting;
  const selected = rows.find(({ id }) => id === selectedId);
  const chosen = rows.flatMap(({ id }) => (chosenIds.has(id) ? id : []));
  const several = { ids: chosenIds, set: (ids: string[]) => setChosenIds(new Set(ids)) };

  function close() {
    select(undefined);
    several.set([]);
  }

  function select(id: string | undefined) {
    setSelectedId(id);
    request({ kind: 'open', id });
  }

  function act(action: 'open' | 'copy', { id, own }: CallRow) {
    if (action === 'copy') request({ kind: 'act', action, id });
    else if (own) request({ kind: 'act', action: 'goToHook', id, hookId: own.hookId });
  }

  function emptiness() {
    if (!hasFolder) return 'Open a folder to see the calls of its sessions.';
    if (state?.rows.length) return 'Nothing matches.';
    return loading ? (
      <Icon name="loading" />
    ) : (
      !followed && 'Tool calls and prompts appear here as Claude Code works in this project.'
    );
  }

  return (
    <div class="calls">
      {followed && <Answer hook={followed} />}
      <div class="content">
        {rows.length === 0 ? (
          <p class="empty muted">{emptiness()}</p>
        ) : (
          <RowList
            label="Calls"
            heading={HEADING}
            cells={row => cellsOf(row, hasSettings)}
            {...{ rows, selected, select, several, act }}
          />
        )}
        {chosen.length > 1 && <SeveralCalls ids={chosen} close={close} />}
        {selected && chosen.length <= 1 && (
          <CallDetail
            row={selected}
            hooks={hasSettings && opened?.id === selected.id ? opened.hooks : undefined}
            close={close}
          />
        )}
      </div>
      {rows.length > 0 && state.notes.map(note => <p class="folded muted">{note}</p>)}
      {rows.length < fitting.length && (
        <p class="folded">
          <Link onClick={() => unfold(followed?.id)}>Show {fitting.length - rows.length} more that it skipped</Link>
        </p>
      )}
    </div>
  );
}

/** Why the followed hook did or did not fire, and what to do about it. */
function Answer({ hook: { name, event, project, sentence, fix, silentOn } }: { hook: FollowedHook }) {
  return (
    <section class="answer" aria-label="Why didn't it fire?">
      <p role="status">
        {project && <span class="tag">{project}</span>}
        <Link title="Go to hook" onClick={() => request({ kind: 'goToFollowed' })}>
          {name}
        </Link>{' '}
        <span class="muted">{event}</span> <span class="sentence">{sentence}</span>
      </p>
      <p class="actions">
        {silentOn ? (
          <Link icon="play" onClick={() => request({ kind: 'act', action: 'runAgain', ...silentOn })}>
            Dry-run it on its latest match
          </Link>
        ) : (
          <Link icon="play" onClick={() => request({ kind: 'runFollowed' })}>
            Run with sample input
          </Link>
        )}
        {/* Last, so that no other button moves under the pointer when it goes. */}
        {fix && (
          <Link icon="lightbulb" onClick={() => request({ kind: 'fix' })}>
            {fix}
          </Link>
        )}
      </p>
      <IconButton icon="close" label="Show all hooks" onClick={() => request({ kind: 'unfollow' })} />
    </section>
  );
}
