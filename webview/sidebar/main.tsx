import { render } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormRequest, Intent, KeptForm, Notice, ToSidebarView } from '../../src/protocol/sidebar-view';
import { keptState, useHostMessages } from '../host';
import { Banners, NoticeBar } from './banners';
import { Browser } from './browser';
import { HookForm } from './form';
import { send } from './send';
import './sidebar.css';

/** When the first half of a double click brings another screen, the second must not press what is now under it. */
function useSecondClickGuard(screen: unknown): void {
  const clickedOn = useRef(screen);
  useLayoutEffect(() => {
    const guard = (event: MouseEvent) => {
      if (event.detail <= 1) clickedOn.current = screen;
      if (clickedOn.current === screen) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const listening = new AbortController();
    for (const type of ['mousedown', 'click'] as const)
      document.addEventListener(type, guard, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [screen]);
}

interface OpenForm {
  key: number;
  request: FormRequest;
  kept?: KeptForm;
}

let formsOpened = 0;

function keptForm(): OpenForm | undefined {
  const kept = keptState() as KeptForm | undefined;
  return kept && { key: formsOpened, request: kept.request, kept };
}

function SidebarView() {
  const [shown, setShown] = useState<Extract<ToSidebarView, { type: 'overview' }>>();
  const [form, setForm] = useState(keptForm);
  const [notice, setNotice] = useState<Notice>();
  const [saving, setSaving] = useState(false);
  /** The open form, which asks before it gives way if it holds changes. */
  const leaveForm = useRef<(then: () => void) => void>(null);
  useSecondClickGuard(form);

  function openForm(request: FormRequest) {
    const open = () => {
      setNotice(undefined);
      setForm({ request, key: ++formsOpened });
    };
    if (leaveForm.current) leaveForm.current(open);
    else open();
  }

  useHostMessages<ToSidebarView>(message => {
    if (message.type === 'overview') setShown(message);
    if (message.type === 'openForm') openForm(message.request);
    if (message.type !== 'done') return;
    setNotice(message.notice);
    if (message.intent?.kind !== 'save' && message.intent?.kind !== 'setMatcher') return;
    setSaving(false);
    if (!message.notice.failed) setForm(undefined);
  });

  if (!shown) return null;
  const { overview, projects, results } = shown;
  const edit = (intent: Intent) => send({ type: 'edit', intent, seen: overview.versions });
  const save = (intent: Intent) => {
    setSaving(true);
    edit(intent);
  };
  const close = () => {
    // A refusal speaks of the form, but a fix made from it can still be undone.
    if (notice?.failed) setNotice(undefined);
    setForm(undefined);
  };
  return (
    <>
      {form && (
        <HookForm
          key={form.key}
          request={form.request}
          kept={form.kept}
          overview={overview}
          folder={projects.length > 1 ? projects.find(({ path }) => path === overview.project)?.name : undefined}
          saving={saving}
          save={save}
          close={close}
          leaveRef={leaveForm}
        />
      )}
      <div class="page" hidden={!!form}>
        {projects.length > 1 && (
          <div class="bar">
            <select
              aria-label="Project"
              value={overview.project}
              onChange={event => send({ type: 'pickProject', path: event.currentTarget.value })}
            >
              {projects.map(({ path, name }) => (
                <option value={path}>{name}</option>
              ))}
            </select>
          </div>
        )}
        <Banners overview={overview} edit={edit} />
        <Browser rows={overview.rows} results={results} active={!form} edit={edit} openForm={openForm} />
      </div>
      <NoticeBar notice={notice} dismiss={() => setNotice(undefined)} />
    </>
  );
}

render(<SidebarView />, document.body);
