import { render } from 'preact';
import { useState } from 'preact/hooks';
import type { FormRequest, Intent, Notice, ToSidebarView } from '../../src/protocol/sidebar-view';
import { useHostMessages } from '../host';
import { Banners, NoticeBar } from './banners';
import { Browser } from './browser';
import { HookForm } from './form';
import { send } from './send';
import './sidebar.css';

let formsOpened = 0;

function SidebarView() {
  const [shown, setShown] = useState<Extract<ToSidebarView, { type: 'overview' }>>();
  const [form, setForm] = useState<FormRequest & { key: number }>();
  const [notice, setNotice] = useState<Notice>();
  const openForm = (request: FormRequest) => {
    setNotice(undefined);
    setForm({ ...request, key: ++formsOpened });
  };

  useHostMessages<ToSidebarView>(message => {
    if (message.type === 'overview') setShown(message);
    if (message.type === 'openForm') openForm(message.request);
    if (message.type !== 'done') return;
    setNotice(message.notice);
    if (!message.notice.failed && (message.intent?.kind === 'save' || message.intent?.kind === 'setMatcher'))
      setForm(undefined);
  });

  if (!shown) return null;
  const { overview, projects, results } = shown;
  const edit = (intent: Intent) => send({ type: 'edit', intent, seen: overview.versions });
  return (
    <>
      {form && (
        <HookForm key={form.key} request={form} overview={overview} edit={edit} close={() => setForm(undefined)} />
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
