import { render } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormRequest, Guardrail, Intent, KeptForm, Notice, ToSidebarView } from '../../src/protocol/sidebar-view';
import { keptState, useHostMessages } from '../host';
import { Banners, NoticeLine } from './banners';
import { Browser } from './browser';
import { HookForm } from './form';
import { GuardrailForm } from './guardrail-form';
import { send } from './send';
import './sidebar.css';

/** When a click or a key brings another screen, a second click or the held key must not press what is now there. */
function useRepeatGuard(screen: unknown): void {
  const pressedOn = useRef(screen);
  useLayoutEffect(() => {
    const guard = (event: MouseEvent | KeyboardEvent) => {
      const isRepeat = event instanceof KeyboardEvent ? event.repeat : event.detail > 1;
      if (!isRepeat) pressedOn.current = screen;
      if (pressedOn.current === screen) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const listening = new AbortController();
    for (const type of ['mousedown', 'click', 'keydown'] as const)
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
  /** Apart from the notice, so that a press too many does not take its Undo away. */
  const [refusal, setRefusal] = useState<Notice>();
  const [saving, setSaving] = useState(false);
  /** The open form, which asks before it gives way if it holds changes. */
  const leaveForm = useRef<(then: () => void) => void>(null);
  useRepeatGuard(form);
  // A refusal may be for a file that does not parse, and must not outlast that.
  const unparsedFiles = shown?.overview.broken.filter(({ unparsed }) => unparsed).map(({ file }) => file);
  useLayoutEffect(() => setRefusal(undefined), [unparsedFiles?.join()]);

  function openForm(request: FormRequest) {
    const open = () => {
      setNotice(undefined);
      setRefusal(undefined);
      if (request.project) send({ type: 'pickProject', path: request.project });
      setForm({ request, key: ++formsOpened });
    };
    if (leaveForm.current) leaveForm.current(open);
    else open();
  }

  useHostMessages<ToSidebarView>(message => {
    if (message.type === 'overview') setShown(message);
    if (message.type === 'openForm') openForm(message.request);
    if (message.type !== 'done') return;
    const { failed } = message.notice;
    setRefusal(failed ? message.notice : undefined);
    if (failed) setNotice(before => (before?.undoId ? before : undefined));
    else setNotice(message.notice);
    if (!['save', 'setMatcher', 'saveGuardrail'].includes(message.intent?.kind ?? '')) return;
    setSaving(false);
    if (!failed) setForm(undefined);
  });

  if (!shown) return null;
  const { overview, projects, results } = shown;
  const edit = (intent: Intent) => send({ type: 'edit', intent, seen: overview.versions });
  const save = (intent: Intent) => {
    setSaving(true);
    edit(intent);
  };
  const saveGuardrail = (guardrail: Guardrail, replaces?: Guardrail) => {
    setSaving(true);
    send({ type: 'editGuardrail', intent: { kind: 'saveGuardrail', guardrail, replaces } });
  };
  const close = () => {
    // A refusal speaks of the form, but a fix made from it can still be undone.
    setRefusal(undefined);
    setForm(undefined);
  };
  const folder = projects.length > 1 ? projects.find(({ path }) => path === overview.project)?.name : undefined;
  const frame = { overview, folder, saving, close, leaveRef: leaveForm };
  return (
    <>
      {form?.request.guardrail ? (
        <GuardrailForm key={form.key} request={form.request.guardrail} save={saveGuardrail} {...frame} />
      ) : (
        form && <HookForm key={form.key} request={form.request} kept={form.kept} save={save} {...frame} />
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
        <Browser
          rows={overview.rows}
          mods={overview.mods}
          guardrails={overview.guardrails}
          results={results}
          active={!form}
          edit={edit}
          openForm={openForm}
        />
      </div>
      <div class="notice" role="status">
        {notice && <NoticeLine notice={notice} dismiss={() => setNotice(undefined)} />}
        {refusal && <NoticeLine notice={refusal} dismiss={() => setRefusal(undefined)} />}
      </div>
    </>
  );
}

render(<SidebarView />, document.body);
